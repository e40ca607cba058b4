"""Starts real processes, and reads what they leave behind."""

import json
import os
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

import psutil
import pytest

ROOT = Path(__file__).parents[2]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals, limits or permissions")
_OF_GAME = "SELECT game_id, t.* FROM {} t JOIN games g ON g.id = t.game"
_OF_FIT = "SELECT f.name AS step, t.* FROM {} t JOIN fits f ON f.id = t.fit"


class Ending(NamedTuple):
    status: int
    out: str
    err: str


def start(db, *arguments, prefix=(), **faults):
    """In a session of its own, so that its workers can be found, and signalled as a terminal would."""
    command = [*prefix, sys.executable, "-m", "tests.robustness.child", json.dumps(faults), "--db", db]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [*map(str, command), *map(str, arguments)]
    return subprocess.Popen(command, cwd=ROOT, encoding="utf-8", start_new_session=True, **pipes)


def finish(process):
    """Whatever happened to it, it must not crash, and must leave no worker."""
    try:
        out, err = process.communicate(timeout=180)
        deadline = time.monotonic() + 10
        while members_of(process.pid) and time.monotonic() < deadline:
            time.sleep(0.02)
        assert not members_of(process.pid)
    finally:
        for member in members_of(process.pid):
            member.kill()
    # Python's own start-up of a worker complains if it is cut short, but nothing may escape from `main`.
    assert "sys.exit(main(" not in err, err
    return Ending(process.returncode, out, err)


def members_of(session):
    found = []
    for process in psutil.process_iter() if os.name == "posix" else []:
        with suppress(psutil.Error, OSError):
            if os.getsid(process.pid) == session and process.status() != psutil.STATUS_ZOMBIE:
                found.append(process)
    return found


def contents(db):
    """Every row but for row ids and times, as digests that tell which table differs."""
    with closing(sqlite3.connect(db)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert not connection.execute("PRAGMA foreign_key_check").fetchall()
        found = {}
        for name, sql in connection.execute(
            "SELECT name, sql FROM sqlite_master WHERE sql NOT NULL"
        ).fetchall():
            found[name] = [sql]
            if sql.startswith("CREATE TABLE") and name != "sqlite_sequence":
                found[name].append(_digest(connection, name, sql))
        return found


def _digest(connection, table, sql):
    query = (
        _OF_GAME if "REFERENCES games" in sql else _OF_FIT if "REFERENCES fits" in sql else "SELECT * FROM {}"
    )
    cursor = connection.execute(query.format(table))
    volatile = {"id", "game", "fit", "applied_at", "finished_at"} | (
        {"seconds"} if table == "fits" else set()
    )
    kept = [place for place, column in enumerate(cursor.description) if column[0] not in volatile]
    rows = sorted(hash(repr([row[place] for place in kept])) for row in cursor)
    return len(rows), hash(tuple(rows))


def files_in(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir() if file.is_file()}
