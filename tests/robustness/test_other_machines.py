import errno
import sqlite3

from hockeytui.cli import dispatch, main


def test_an_old_sqlite_is_refused_in_a_sentence(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    assert main(["--db", str(tmp_path / "x.db"), "fetch", "2023-24"]) == 1
    assert "error: hockeytui needs SQLite 3.33 or later" in capsys.readouterr().err
    assert not (tmp_path / "x.db").exists()


def test_windows_calls_a_closed_pipe_an_invalid_argument(monkeypatch):
    closed = OSError(errno.EINVAL, "Invalid argument")
    monkeypatch.setattr("sys.platform", "linux")
    assert not dispatch._is_a_closed_pipe(closed)
    monkeypatch.setattr("sys.platform", "win32")
    assert dispatch._is_a_closed_pipe(closed)
    assert not dispatch._is_a_closed_pipe(OSError(errno.EINVAL, "Invalid argument", "a?.csv"))
