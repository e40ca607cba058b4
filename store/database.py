"""Opens the database, and refuses any file that is not ours to change."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlite_utils import Database

from store.errors import DatabaseError
from store.migrations import migrations

APPLICATION_ID = 0x484B5459  # "HKTY"
_WAIT_SECONDS = 120
_REMEDIES = {
    "SQLITE_FULL": "cannot grow: the disk is full. Free some space and run the command again",
    "SQLITE_IOERR": "cannot be read or written: the disk is full or failing. Check it and try again",
    "SQLITE_READONLY": "is read-only. Make it and its folder writable, or choose another with --db",
    "SQLITE_CANTOPEN": "cannot be opened. Check that its folder is writable, or choose another with --db",
    "SQLITE_BUSY": "is being written by another program. Try again when that has finished",
    "SQLITE_NOTADB": "is not a database. Choose another path with --db",
    "SQLITE_CORRUPT": "is damaged. Restore a copy, or import your games into a new one with --db",
}


@contextmanager
def open_database(path: Path) -> Iterator[Database]:
    """A connection for one thread. The file is created or migrated as needed; failures name it."""
    try:
        with closing(_connect(path)) as connection:
            db = Database(connection, execute_plugins=False)
            _prepare(db, path)
            yield db
    except sqlite3.Error as error:
        family = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
        if family not in _REMEDIES:
            raise
        raise DatabaseError(f"{path} {_REMEDIES[family]}.") from error


@contextmanager
def writing(db: Database) -> Iterator[None]:
    """A transaction that takes the write lock first, so that it waits its turn and never fails late."""
    db.conn.execute("BEGIN IMMEDIATE")
    try:
        yield
        db.conn.execute("COMMIT")
    except BaseException:
        db.conn.rollback()
        raise


@contextmanager
def reading(db: Database) -> Iterator[None]:
    """Every query inside sees the same state, whatever other programs write meanwhile."""
    if db.conn.in_transaction:
        yield
        return
    db.conn.execute("BEGIN")
    try:
        yield
    finally:
        db.conn.rollback()


def _connect(path: Path) -> sqlite3.Connection:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise DatabaseError(f"The folder for {path} cannot be made: {error.strerror}.") from error
    uri = path.resolve().as_uri()
    if path.is_file() and not os.access(path.parent, os.W_OK) and not Path(f"{path}-wal").exists():
        uri += "?immutable=1"  # reading a write-ahead log would need files beside the database
    return sqlite3.connect(uri, uri=True, timeout=_WAIT_SECONDS, isolation_level=None)


def _prepare(db: Database, path: Path) -> None:
    with reading(db):
        owner = db.execute("PRAGMA application_id").fetchone()[0]
        if owner != APPLICATION_ID and (owner or db.execute("SELECT 1 FROM sqlite_master").fetchone()):
            raise DatabaseError(f"{path} is another program's database. Choose another path with --db.")
        applied = {migration.name for migration in migrations.applied(db)}
        pending = migrations.pending(db)
    if applied - {migration.name for migration in migrations._migrations}:
        raise DatabaseError(f"{path} was written by a newer hockeytui. Upgrade hockeytui to open it.")
    db.execute("PRAGMA foreign_keys = ON")
    db.execute("PRAGMA synchronous = NORMAL")
    if pending:
        db.execute("PRAGMA journal_mode = WAL")
        with writing(db):
            db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            migrations.apply(db)
