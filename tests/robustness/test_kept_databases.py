"""Every database in tests/fixtures/databases, all of a simulated league, still opens whole."""

import json
import lzma
from dataclasses import replace

import pytest

from store import record
from store.db.connection import open_database, writing
from store.db.fits import list_fits, load_fit_frame
from store.db.migrations import migrations
from store.db.preferences import load_preferences
from tests.fixtures.make_database import FOLDER, LEAGUE, PREFERENCES, stored_figures
from tests.leagues import export, import_league, run
from tests.robustness.processes import contents
from tests.store.builders import stored_games

NAMES = sorted(file.stem for file in FOLDER.glob("*.json"))


def unpack(name, folder):
    db = folder / "kept.db"
    db.write_bytes(lzma.decompress((FOLDER / f"{name}.db.xz").read_bytes()))
    return db


def test_the_present_format_is_kept(tmp_path):
    with open_database(tmp_path / "new.db") as db:
        assert migrations.applied(db)[-1].name in NAMES, "run `python -m tests.fixtures.make_database`"


@pytest.mark.parametrize("name", NAMES)
def test_it_gives_its_figures_without_a_fit(name, tmp_path):
    pinned, figures = (
        json.loads((FOLDER / f"{name}.json").read_bytes()),
        stored_figures(unpack(name, tmp_path)),
    )
    assert {key: figures[key] for key in pinned} == pytest.approx(pinned, rel=1e-6, abs=1e-9)


@pytest.mark.parametrize("name", NAMES)
def test_all_of_it_can_be_read(name, tmp_path):
    path = unpack(name, tmp_path)
    with open_database(path) as db, open_database(tmp_path / "new.db"):
        assert load_preferences(db) == PREFERENCES
        assert {fit.name for fit in list_fits(db, 1)} >= {"irl-dk", "si", "xg", "ratings", "policies"}
        assert all(
            load_fit_frame(db, *key) is not None for key in db.execute("SELECT fit, name FROM fit_frames")
        )
        assert len({record.decode(data).game_id for (data,) in db.execute("SELECT data FROM records")}) == 6
        assert all(view.count for view in db.views)
    # This fails if a migration was edited after the database was made.
    kept, new = ({key: rows[0] for key, rows in contents(db).items()} for db in (path, tmp_path / "new.db"))
    assert kept == new


@pytest.mark.parametrize("name", NAMES)
def test_it_takes_new_games_and_refits(name, tmp_path):
    db = unpack(name, tmp_path)
    import_league(replace(LEAGUE, games_per_team=7), db)
    run(db, "fit")
    players = export(db, "players")
    assert players["games"].max() == 7 and players["rating_net"].notna().any()


@pytest.mark.parametrize("name", NAMES)
def test_what_is_called_up_to_date_is_what_this_release_would_make(name, tmp_path):
    """If this fails, assembly or a step has changed and its version was not raised."""
    path = unpack(name, tmp_path)
    run(path, "fit")
    games, figures = stored_games_of(path), stored_figures(path)
    with open_database(path) as db, writing(db):
        db.execute("UPDATE games SET version = 0")
        db.execute("UPDATE seasons SET version = 0")
    run(path, "fit", "--force")
    assert stored_games_of(path) == games
    assert stored_figures(path) == pytest.approx(figures, rel=1e-4, abs=1e-6)


def stored_games_of(path):
    with open_database(path) as db:
        return stored_games(db)
