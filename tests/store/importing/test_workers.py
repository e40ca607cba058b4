import subprocess
import sys

from tests.store.builders import play_by_play

UNGUARDED_SCRIPT = """
import os, sys
import hockeytui
from store.importing import importer

print("started")
os.cpu_count = lambda: 2
importer._BYTES_WORTH_A_POOL = 0
games = hockeytui.open("test.db").import_files("game.json")
print(len(games), sys.modules["__main__"].games is games)
"""


def test_a_script_without_a_main_guard_runs_once(tmp_path, monkeypatch, pytestconfig):
    monkeypatch.setenv("PYTHONPATH", str(pytestconfig.rootpath))
    (tmp_path / "game.json").write_bytes(play_by_play())
    (tmp_path / "script.py").write_text(UNGUARDED_SCRIPT, encoding="utf-8")
    run = subprocess.run(
        [sys.executable, "script.py"], cwd=tmp_path, capture_output=True, text=True, check=False
    )
    assert run.stdout.splitlines() == ["started", "1 True"], run.stderr
