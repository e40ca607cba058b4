"""Databases that many tests share. Copy one before changing it."""

import os
import pickle
import shutil
import tarfile

import pytest

from store.download.service import DEFAULT_URLS, url_variable
from tests.leagues import ONE_GAME, SMALL, import_league, load_season, run
from tests.shared import SEASONS
from tests.store.nhl_server import NhlServer
from tests.tables import build_every_table


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOCKEYTUI_DB", str(tmp_path / "default.db"))


@pytest.fixture(autouse=True)
def no_way_out(monkeypatch):
    """Unless a test starts a server of its own, no base URL is even a web address."""
    for part in DEFAULT_URLS:
        monkeypatch.setenv(url_variable(part), "disabled-in-tests")
    monkeypatch.setenv("no_proxy", "*")


@pytest.fixture
def nhl(monkeypatch, no_way_out):
    with NhlServer() as server:
        for part in DEFAULT_URLS:
            monkeypatch.setenv(url_variable(part), f"{server.url}/{part}")
        yield server


def _fitted(spec, factory):
    db = factory.mktemp("league") / "hockey.db"
    import_league(spec, db)
    run(db, "fit")
    return db


@pytest.fixture(scope="session")
def small_db(tmp_path_factory):
    """Four simulated teams of 20 games each, after a default fit."""
    return _fitted(SMALL, tmp_path_factory)


@pytest.fixture(scope="session")
def one_game_db(tmp_path_factory):
    return _fitted(ONE_GAME, tmp_path_factory)


@pytest.fixture
def db_copy(small_db, tmp_path):
    """A copy of `small_db` that a test may change."""
    return shutil.copy(small_db, tmp_path / "copy.db")


@pytest.fixture(scope="session")
def every_table(small_db, tmp_path_factory):
    """Each table of the small league as the API gives it, and a database with all that they need fitted."""
    folder = tmp_path_factory.mktemp("tables")
    # A run's workers have one parent folder, so the first to need the tables spares the others the fits.
    shared = tmp_path_factory.getbasetemp().parent if "PYTEST_XDIST_WORKER" in os.environ else folder
    kept = shared / "tables.pickle"
    if not kept.exists():
        tables = build_every_table(shutil.copy(small_db, folder / "hockey.db"))
        draft = folder / "draft"
        draft.write_bytes(pickle.dumps(tables))
        draft.replace(kept)
    return pickle.loads(kept.read_bytes())


@pytest.fixture(scope="session")
def small_season(small_db):
    return load_season(small_db)


@pytest.fixture(scope="session")
def real_folder(tmp_path_factory):
    """`real_folder("2013-14")` unpacks that season once."""
    root = tmp_path_factory.mktemp("real")

    def unpack(name):
        if not SEASONS.is_dir():
            pytest.skip("real NHL data is not in ../shared/data")
        if not (root / name).exists():
            with tarfile.open(SEASONS / f"{name}.tar.xz") as archive:
                archive.extractall(root, filter="data")
        return root / name

    yield unpack
    shutil.rmtree(root)


@pytest.fixture(scope="session")
def real_db(real_folder, tmp_path_factory):
    """`real_db("2013-14")` is a database of that season alone, after a default fit."""
    made = {}

    def build(name):
        if name not in made:
            db = tmp_path_factory.mktemp(name) / "hockey.db"
            run(db, "import", real_folder(name))
            run(db, "fit")
            made[name] = db
        return made[name]

    return build


@pytest.fixture(scope="session")
def demo_db(tmp_path_factory):
    """The path to give with --demo, once the demo beside it is installed and fitted."""
    path = tmp_path_factory.mktemp("demo") / "hockey.db"
    run(path, "--demo", "fit")
    return path
