import lzma
import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from store.db.catalogue import list_seasons
from store.db.codec import decode_game
from store.db.frame_blobs import blob_to_frame, frame_to_blob, join_games
from store.db.season_frames import load_season_frames, with_later_columns
from store.game import EVENT_COLUMNS, UNKNOWN, Appearance, Event, Stint
from tests.store.builders import chart, play_by_play

RELEASED = Path(__file__).parents[2] / "fixtures" / "databases" / "003_views.db.xz"


@pytest.fixture
def released(tmp_path):
    path = tmp_path / "released.db"
    path.write_bytes(lzma.decompress(RELEASED.read_bytes()))
    with closing(sqlite3.connect(path)) as connection:
        yield connection


def test_a_frame_comes_back_the_same():
    frame = pd.DataFrame(
        {
            "x": np.array([1.5, np.nan], "f4"),
            "home": [True, False],
            "name": ["Åsa", None],
            "type": pd.Categorical(["hit", None]),
        }
    )
    pd.testing.assert_frame_equal(blob_to_frame(frame_to_blob(frame)), frame)


def test_a_blob_is_compressed_and_damage_to_it_is_noticed():
    blob = frame_to_blob(pd.DataFrame({"x": np.zeros(10_000)}))
    assert len(blob) < 1000
    with pytest.raises(ValueError):
        blob_to_frame(blob[:-1] + bytes([blob[-1] ^ 1]))


def test_a_released_game_has_its_own_values_and_defaults_for_later_fields(released):
    game, blob = released.execute("SELECT game, data FROM game_columns ORDER BY length(data) DESC").fetchone()
    rows = released.execute("SELECT type, player FROM events WHERE game = ? ORDER BY seq", [game]).fetchall()
    events = join_games([decode_game(blob).events], EVENT_COLUMNS)
    assert list(zip(events["type"], events["player"], strict=True)) == rows
    assert set(events["receiver"]) == {UNKNOWN}
    assert events["target_x"].isna().all()


def test_a_released_snapshot_gains_the_later_columns(released):
    rows = released.execute("SELECT name, data FROM snapshots")
    frames = with_later_columns({name: blob_to_frame(blob) for name, blob in rows})
    assert {column.name for column in EVENT_COLUMNS} <= set(frames["events"])
    assert set(frames["appearances"]["position"]) == {""}


def test_every_declared_field_has_its_migration(db):
    assert set(db["events"].columns_dict) == {"game", *Event.__struct_fields__}
    assert set(db["stints"].columns_dict) == {"game", *Stint.__struct_fields__}
    assert set(db["appearances"].columns_dict) == {"game", *Appearance._fields}


def test_an_appearance_has_its_listed_position(db, load):
    load({"a": play_by_play(), "b": chart()})
    _, frames = load_season_frames(db, list_seasons(db)[0].id)
    listed = [position for (position,) in db.execute("SELECT position FROM appearances ORDER BY slot")]
    assert "G" in listed
    assert frames["appearances"]["position"].tolist() == listed
