"""Brings a database that an earlier release wrote up to the present rules and methods."""

from __future__ import annotations

import atexit
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from sqlite_utils import Database

from hockeytui.core.freshness import get_step, step_names
from hockeytui.core.text import counted
from store.db.connection import awaits_migration, connect, is_read_only, open_database, writing
from store.download.service import cache_folder
from store.importing.outdated import files_to_import_again, has_old_games
from store.progress import Progress


def needs_upgrade(db: Database) -> bool:
    return has_old_games(db) or bool(_superseded_fits(db))


def upgrade(db: Database, path: Path, progress: Progress) -> list[str]:
    """Returns what the user should be told."""
    from store.importing.upgrade import upgrade_games  # it loads every reader

    if superseded := _superseded_fits(db):
        with writing(db):
            db.conn.executemany("UPDATE fits SET superseded = 1 WHERE id = ?", [(fit,) for fit in superseded])
    games = upgrade_games(db, cache_folder(path), progress)
    if not games:
        return []
    corrected = f"This hockeytui's corrections have been applied to {counted(games, 'stored game')}."
    return [f"{corrected} Results are fitted again as they are needed.", *files_to_import_again(db)]


def _superseded_fits(db: Database) -> list[int]:
    """Those of an older method that the SQL views still call current."""
    rows = db.execute("SELECT id, name, version FROM fits WHERE NOT superseded")
    return [fit for fit, name, version in rows if name in step_names() and version < get_step(name).version]


def copy_if_it_cannot_be_upgraded(path: Path) -> Path:
    """`path`, unless it is both old and read-only: then a copy that lasts until this program ends."""
    if not is_read_only(path):
        return path
    if not awaits_migration(path):
        with open_database(path) as db:
            if not needs_upgrade(db):
                return path
    folder = tempfile.mkdtemp(prefix="hockeytui-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    copy = Path(folder) / path.name
    with closing(connect(path)) as original, closing(sqlite3.connect(copy)) as target:
        original.backup(target)
    return copy
