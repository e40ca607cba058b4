"""Looks for damage in a database. SQLite itself notices only that in the pages it happens to use."""

import hashlib
import sqlite3
from pathlib import Path

from sqlite_utils import Database

from store.db.frame_blobs import blob_to_frame

_FULLY_CHECKED_BYTES = 160_000_000  # about two NHL seasons
_CATALOGUE = ("seasons", "games", "fits")
_TABLES_OF_FRAMES = ("snapshots", "fit_frames")
_found_sound: set[str] = set()


def check_pages(db: Database) -> None:
    """Before a write or an export. Raises `damage`. A sound file is not checked again by this process."""
    file = db.execute("PRAGMA database_list").fetchone()[2]
    if file in _found_sound:
        return
    if file and Path(file).stat().st_size > _FULLY_CHECKED_BYTES:
        # A night's import must not grow with the seasons stored. Blobs have checksums, tested on use.
        for table in set(_CATALOGUE).intersection(db.table_names()):
            _quick_check(db, table)
    else:
        _quick_check(db, "1")
        _check_blobs(db)
    _found_sound.add(file)


def check_every_page(db: Database) -> None:
    """However large the file. Raises `damage`."""
    # Counting visits every page of a table but not every row, and is ten times as fast.
    for table in db.table_names():
        db[table].count_where()
    for table in {"records", "game_columns", *_TABLES_OF_FRAMES}.intersection(db.table_names()):
        _quick_check(db, table)


def damage(finding: str) -> sqlite3.DatabaseError:
    """An error that `open_database` reports like damage that SQLite finds itself, naming the file."""
    error = sqlite3.DatabaseError(finding)
    error.sqlite_errorname = "SQLITE_CORRUPT"
    return error


def _quick_check(db: Database, table_or_most_findings: str) -> None:
    [(finding,), *_] = db.execute(f"PRAGMA quick_check({table_or_most_findings})").fetchall()
    if finding != "ok":
        raise damage(finding)


def _check_blobs(db: Database) -> None:
    tables = db.table_names()  # a database that awaits its migrations lacks some
    records = db.execute("SELECT digest, data FROM records") if "records" in tables else []
    for digest, data in records:
        if not (isinstance(data, bytes) and hashlib.sha256(data).hexdigest().startswith(str(digest))):
            raise damage("a record does not match its digest")
    for table in set(_TABLES_OF_FRAMES).intersection(tables):
        for (data,) in db.execute(f"SELECT data FROM {table}"):
            try:
                blob_to_frame(data)
            except ValueError as error:
                raise damage(str(error)) from error
