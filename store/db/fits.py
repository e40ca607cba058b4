"""Keeps fits, each with a snapshot of the season as it saw it.

The snapshot lets a fit be browsed after new games arrive, and loads far faster than rows do.
"""

import json
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

import pandas as pd
from sqlite_utils import Database

from store.db.connection import insert_rows, writing
from store.db.frame_blobs import blob_to_frame, frame_to_blob, plain_values
from store.db.integrity import damage
from store.db.season_frames import Frames, with_later_columns
from store.errors import DatabaseError

# Frames with these names become rows of the table `fit_NAME`, for use from SQL. Others become blobs.
ROW_TABLES = ("states", "action_values", "transitions", "progress", "policies", "players", "pairs")
RUNS_KEPT = 3


@dataclass(frozen=True)
class Fit:
    season: int
    name: str  # a model, or an analysis such as `policies`
    revision: str
    settings: dict[str, Any]  # everything but the games that the result depends on
    summary: dict[str, Any]
    seconds: float
    version: int  # of the step's method
    id: int = 0
    finished_at: str = ""
    superseded: bool = False  # by a later method; it tells the SQL views, which cannot know the versions


def list_fits(db: Database, season_id: int) -> list[Fit]:
    """Newest first."""
    rows = db.query("SELECT * FROM fits WHERE season = ? ORDER BY id DESC", [season_id])
    return [Fit(**row | {key: json.loads(row[key]) for key in ("settings", "summary")}) for row in rows]


def save_fit(
    db: Database, fit: Fit, frames: Frames, snapshot: Frames, season_settings: dict[str, Any], chosen: bool
) -> None:
    """Publish a fit in one transaction, and drop the runs and snapshots that it supersedes.

    Unless the user has just `chosen` the season's settings, they yield to those that it has by now.
    """
    blobs = {name: frame_to_blob(frame) for name, frame in frames.items() if name not in ROW_TABLES}
    settings = json.dumps(fit.settings, sort_keys=True)
    db.execute("PRAGMA secure_delete = FAST")  # some builds would write zeros over all that it supersedes
    with writing(db):
        update = "UPDATE seasons SET settings = json_patch(?, iif(?, '{}', settings)) WHERE id = ?"
        if not db.execute(update, [json.dumps(season_settings), chosen, fit.season]).rowcount:
            raise DatabaseError("The season was removed while it was being fitted.")
        db.execute(
            """DELETE FROM fits WHERE id IN (SELECT id FROM fits WHERE season = :season AND name = :name)
               AND id NOT IN (
                   SELECT id FROM fits WHERE season = :season AND name = :name AND revision = :revision
                   AND settings != :settings ORDER BY id DESC LIMIT :others)""",
            vars(fit) | {"settings": settings, "others": RUNS_KEPT - 1},
        )
        finished = datetime.now(UTC).isoformat(timespec="seconds")
        row = [fit.season, fit.name, fit.revision, settings, json.dumps(fit.summary), fit.seconds, finished]
        insert = "INSERT INTO fits VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, 0)"
        fit_id = db.execute(insert, [*row, fit.version]).lastrowid or 0
        insert_rows(db, "fit_frames", fit_id, list(blobs.items()))
        for name in sorted(frames.keys() & ROW_TABLES):
            rows = list(zip(*(plain_values(column) for _, column in frames[name].items()), strict=True))
            insert_rows(db, f"fit_{name}", fit_id, rows, ["fit", *frames[name].columns])
        _keep_snapshot(db, fit, snapshot)


def _keep_snapshot(db: Database, fit: Fit, snapshot: Frames) -> None:
    key = [fit.season, fit.revision]
    db.execute(
        """DELETE FROM snapshots WHERE season = ?
           AND revision NOT IN (SELECT revision FROM fits WHERE season = ?)""",
        [fit.season, fit.season],
    )
    if not db.execute("SELECT 1 FROM snapshots WHERE season = ? AND revision = ?", key).fetchone():
        rows = ((*key, name, frame_to_blob(frame)) for name, frame in snapshot.items())
        db.conn.executemany("INSERT INTO snapshots VALUES (?, ?, ?, ?)", rows)


def load_snapshot(db: Database, season_id: int, revision: str) -> Frames:
    """Empty if no fit has seen that revision."""
    query = "SELECT name, data FROM snapshots WHERE season = ? AND revision = ?"
    return with_later_columns({name: _frame(blob) for name, blob in db.execute(query, [season_id, revision])})


def load_fit_frame(db: Database, fit_id: int, name: str) -> pd.DataFrame | None:
    if name in ROW_TABLES:
        cursor = db.execute(f"SELECT * FROM fit_{name} WHERE fit = ?", [fit_id])
        frame = pd.DataFrame(cursor.fetchall(), columns=[column[0] for column in cursor.description])
        return frame.drop(columns="fit") if len(frame) else None
    row = db.execute("SELECT data FROM fit_frames WHERE fit = ? AND name = ?", [fit_id, name]).fetchone()
    return _frame(row[0]) if row else None


def _frame(blob: bytes) -> pd.DataFrame:
    try:
        return blob_to_frame(blob)
    except ValueError as error:
        raise damage(str(error)) from error
