"""Opens the database, and refuses any file that is not ours to change."""

import os
import sqlite3
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from itertools import chain
from pathlib import Path, PurePath
from typing import Any, TypeVar

from sqlite_utils import Database
from tenacity import Retrying, retry_if_exception, stop_after_delay, wait_fixed

from store.db.integrity import check_every_page, check_pages, damage
from store.db.migrations import migrations
from store.errors import DatabaseError

T = TypeVar("T")

APPLICATION_ID = 0x484B5459  # "HKTY"
LEAST_SQLITE = (3, 33)
_WAIT_SECONDS = 120
_SMALLEST_PAGE = 512
_ROWS_PER_STATEMENT = 32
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
    with _naming_failures(path), closing(connect(path)) as connection:
        db = Database(connection, execute_plugins=False)
        _prepare(db, path)
        yield db
        if connection.total_changes:
            # SQLite empties its log into the file as the last connection closes, unless that one only reads.
            with suppress(sqlite3.OperationalError):
                connection.execute("PRAGMA wal_checkpoint(PASSIVE)")


@contextmanager
def _naming_failures(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        if _family(error) not in _REMEDIES:
            raise
        # A half-read cursor in those frames would keep the file open for as long as the error lives.
        traceback.clear_frames(error.__traceback__)
        raise DatabaseError(f"{path} {_REMEDIES[_family(error)]}.") from error


@contextmanager
def writing(db: Database) -> Iterator[None]:
    """A transaction that takes the write lock first, so that it waits its turn and never fails late."""
    check_pages(db)
    try:
        _in_turn(lambda: db.conn.execute("BEGIN IMMEDIATE"))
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


def insert_rows(
    db: Database,
    table: str,
    owner: int,
    rows: Sequence[Sequence[Any]],
    columns: Sequence[str] = (),
    as_stored: Mapping[str, str] | None = None,
) -> None:
    """Rows that each start with the id of their `owner`, many to a statement, which is a third faster.

    `as_stored` has SQL for some of the `columns`, in which {0} stands for the value.
    """
    if not rows:
        return
    # OR FAIL spares SQLite a journal for each statement; the caller's transaction is undone anyway.
    column_list = f"({', '.join(columns)})" if columns else ""
    one_row = f"({owner:d}{', ?' * len(rows[0])})"

    def statement(n_rows: int) -> str:
        source = f"VALUES {', '.join([one_row] * n_rows)}"
        if as_stored:
            values = (as_stored.get(name, "{0}").format(f"column{n}") for n, name in enumerate(columns, 1))
            source = f"SELECT {', '.join(values)} FROM ({source})"
        return f"INSERT OR FAIL INTO {table} {column_list} {source}"

    batched = len(rows) - len(rows) % _ROWS_PER_STATEMENT
    starts = range(0, batched, _ROWS_PER_STATEMENT)
    batches = (list(chain.from_iterable(rows[start : start + _ROWS_PER_STATEMENT])) for start in starts)
    db.conn.executemany(statement(_ROWS_PER_STATEMENT), batches)
    db.conn.executemany(statement(1), (list(row) for row in rows[batched:]))


def _family(error: sqlite3.Error) -> str:
    # These two have no code of their own.
    if str(error).startswith(("Could not decode to UTF-8", "unsupported file format")):
        return "SQLITE_CORRUPT"
    return "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])


def _in_turn(action: Callable[[], T]) -> T:
    """Wait for a lock here: Ctrl+C cannot end SQLite's own wait, and for some locks it does not wait."""
    retrying = Retrying(
        retry=retry_if_exception(_is_busy),
        stop=stop_after_delay(_WAIT_SECONDS),
        wait=wait_fixed(0.01),
        reraise=True,
    )
    return retrying(action)


def _is_busy(error: BaseException) -> bool:
    return isinstance(error, sqlite3.OperationalError) and _family(error) == "SQLITE_BUSY"


def _refuse_an_old_sqlite() -> None:
    if sqlite3.sqlite_version_info < LEAST_SQLITE:
        raise DatabaseError(
            f"hockeytui needs SQLite {'.'.join(map(str, LEAST_SQLITE))} or later, and this Python has "
            f"{sqlite3.sqlite_version}. Install it with a newer Python, such as one from python.org or uv."
        )


def refuse_network_share(file: PurePath) -> None:
    """SQLite's log needs memory that the programs share, which a network cannot give."""
    drive = file.drive.removeprefix("\\\\?\\")
    if drive.startswith(("\\\\", "UNC\\")):
        raise DatabaseError(
            f"{file} is on a network share, where a database cannot be kept safely. "
            "Copy it to a local disk, and name that with --db."
        )


def file_of(db: Database) -> Path:
    return Path(db.execute("PRAGMA database_list").fetchone()[2])


def is_read_only(path: Path) -> bool:
    file = path.resolve()
    return file.is_file() and not (os.access(file.parent, os.W_OK) and os.access(file, os.W_OK))


def awaits_migration(path: Path) -> bool:
    with _naming_failures(path), closing(connect(path)) as connection:
        return _in_turn(lambda: _needs_migrating(Database(connection, execute_plugins=False), path))


def connect(path: Path) -> sqlite3.Connection:
    """Without migrating. Most callers want `open_database`."""
    file = path.resolve()
    _refuse_an_old_sqlite()
    refuse_network_share(file)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise DatabaseError(f"The folder for {path} cannot be made: {error.strerror}.") from error
    if file.is_dir():
        raise DatabaseError(f"{path} is a folder. Name a file with --db.")

    def open_with(options: str) -> sqlite3.Connection:
        return sqlite3.connect(file.as_uri() + options, uri=True, timeout=1, isolation_level=None)

    has_log = Path(f"{file}-wal").exists()
    has_journal = Path(f"{file}-journal").exists()
    if file.exists() and (has_log or has_journal):
        # A connection that may write would fold these into the file, even if it is not ours.
        with closing(open_with("?mode=ro" if has_log else "?immutable=1")) as connection:
            _in_turn(lambda: _needs_migrating(Database(connection, execute_plugins=False), path))
    if is_read_only(file) and not has_log:
        return open_with("?immutable=1")  # reading a write-ahead log would need files beside the database
    return open_with("")


def _needs_migrating(db: Database, path: Path) -> bool:
    """Raises unless the file is blank, or ours and no newer than we are."""
    with reading(db):
        try:
            owner = db.execute("PRAGMA application_id").fetchone()[0]
            has_tables = db.execute("SELECT 1 FROM sqlite_master").fetchone()
        except UnicodeDecodeError as error:  # in SQLite's own complaint about the schema
            raise damage(str(error)) from error
        if owner != APPLICATION_ID and (owner or has_tables):
            raise DatabaseError(f"{path} is another program's database. Choose another path with --db.")
        applied = {migration.name for migration in migrations.applied(db)}
    with closing(Database(memory=True)) as blank:  # in which every migration is pending
        known = {migration.name for migration in migrations.pending(blank)}
    if applied - known:
        raise DatabaseError(f"{path} was written by a newer hockeytui. Upgrade hockeytui to open it.")
    if has_tables and not applied:
        raise damage("it has no record of its migrations")
    return applied != known


def _prepare(db: Database, path: Path) -> None:
    pending = _in_turn(lambda: _needs_migrating(db, path))
    # A full disk can leave half a page too, but then the log still has the whole of it.
    log = Path(f"{path.resolve()}-wal")
    if path.stat().st_size % _SMALLEST_PAGE and not (log.exists() and log.stat().st_size):
        raise damage("it ends within a page")
    db.execute("PRAGMA foreign_keys = ON")
    db.execute("PRAGMA synchronous = NORMAL")
    if pending:
        check_every_page(db)
        check_pages(db)
        _in_turn(lambda: db.execute("PRAGMA journal_mode = WAL"))
        with writing(db):
            db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            migrations.apply(db)
