"""One small league: as files, on a loopback server, imported, and fitted. Copy before changing."""

import json
import shutil

import pytest

from hockeytui.demo.files import write_season
from hockeytui.demo.league import LeagueSpec, make_league
from store.download.service import DEFAULT_URLS, url_variable
from tests.leagues import run
from tests.once import built_once, own_database
from tests.store.nhl_server import NhlServer

_SPEC = LeagueSpec(teams=2, games_per_team=20, start_year=2023)


@pytest.fixture(scope="session")
def games(tmp_path_factory):
    """Not marked as simulated, since `fetch` serves only the NHL."""

    def build(folder):
        write_season(make_league(_SPEC), folder)
        for file in folder.iterdir():
            content = json.loads(file.read_bytes())
            del content["league"]
            file.write_text(json.dumps(content), "utf-8")

    return built_once(tmp_path_factory, "games", build)


@pytest.fixture(scope="session")
def imported(games, tmp_path_factory):
    return own_database(tmp_path_factory, "imported", lambda db: run(db, "import", games))


@pytest.fixture(scope="session")
def fitted(imported, tmp_path_factory):
    """With its CSV export beside it, in `report`."""

    def build(db):
        shutil.copy(imported, db)
        run(db, "fit")
        run(db, "--export", db.parent / "report")

    return own_database(tmp_path_factory, "fitted", build)


@pytest.fixture
def fetch(games, monkeypatch):
    """The arguments that download the league from a server on this machine."""
    with NhlServer() as server:
        for plays in sorted(games.glob("*_plays.json")):
            game, shifts = json.loads(plays.read_bytes()), games / plays.name.replace("plays", "shifts")
            server.add_game(game["id"], plays.read_bytes(), shifts.read_bytes(), game["gameDate"])
        for part in DEFAULT_URLS:
            monkeypatch.setenv(url_variable(part), f"{server.url}/{part}")
        monkeypatch.setenv("no_proxy", "*")
        yield ["fetch", "2023-24", "--rate", "1000"]


@pytest.fixture(scope="session")
def with_schedule(games, imported, tmp_path_factory):
    """What a fetch should leave: the imported games, and the list of them."""

    def build(db):
        headers = [json.loads(plays.read_bytes()) for plays in games.glob("*_plays.json")]
        finished = {"gameStateId": 7, "visitingTeamId": None}
        rows = [{"id": game["id"], "gameDate": game["gameDate"], **finished} for game in headers]
        (db.parent / "list.json").write_text(json.dumps({"data": rows}))
        shutil.copy(imported, db)
        run(db, "import", db.parent / "list.json")

    return own_database(tmp_path_factory, "with-schedule", build)
