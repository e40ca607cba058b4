"""Databases that many tests share. Copy one before changing it."""

import gc
import os
import pickle
import shutil
import tarfile
from functools import cache, partial

import pytest

import hockeytui
from store.download.service import DEFAULT_URLS, url_variable
from tests.bytecode import compile_the_source
from tests.leagues import ONE_GAME, SMALL, import_league, load_season, run
from tests.once import built_once, own_database
from tests.shared import SEASONS
from tests.store.nhl_server import NhlServer
from tests.tables import build_every_table


def pytest_configure(config):
    """Workers fill the cores already, and idle threads of BLAS and OpenMP spin while they wait."""
    if config.getoption("numprocesses", None):
        for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
            os.environ.setdefault(variable, "1")


def pytest_xdist_setupnodes():
    compile_the_source()


def pytest_collection_finish():
    """Every library is loaded by now, and each full collection would walk all their objects again."""
    gc.freeze()
    gc.set_threshold(10_000)


def pytest_collection_modifyitems(items):
    """A real season's tests come first and together, so that one worker builds it and no other waits."""
    items.sort(key=lambda item: "real_folder" not in item.fixturenames)


def pytest_sessionfinish(session):
    """pytest keeps its last runs' folders, and an unpacked season is too large to keep."""
    if not hasattr(session.config, "workerinput"):
        for folder in session.config._tmp_path_factory.getbasetemp().glob("once-feeds-*/"):
            shutil.rmtree(folder)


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


def _import_and_fit(spec, db):
    import_league(spec, db)
    run(db, "fit")


@pytest.fixture(scope="session")
def small_db(tmp_path_factory):
    """Four simulated teams of 20 games each, after a default fit."""
    return own_database(tmp_path_factory, "small", partial(_import_and_fit, SMALL))


@pytest.fixture(scope="session")
def one_game_db(tmp_path_factory):
    return own_database(tmp_path_factory, "one-game", partial(_import_and_fit, ONE_GAME))


@pytest.fixture
def db_copy(small_db, tmp_path):
    """A copy of `small_db` that a test may change."""
    return shutil.copy(small_db, tmp_path / "copy.db")


@pytest.fixture(scope="session")
def judged_db(small_db, tmp_path_factory):
    """`small_db` after the fair test, which is the slowest of its fits."""

    def build(db):
        hockeytui.open(shutil.copy(small_db, db)).table("backtest")

    return own_database(tmp_path_factory, "judged", build)


@pytest.fixture(scope="session")
def every_table(judged_db, tmp_path_factory):
    """Each table of the small league as the API gives it, and a database with all that they need fitted."""

    def build(folder):
        tables = build_every_table(shutil.copy(judged_db, folder / "hockey.db"))
        (folder / "tables.pickle").write_bytes(pickle.dumps(tables))

    return pickle.loads((built_once(tmp_path_factory, "tables", build) / "tables.pickle").read_bytes())


@pytest.fixture(scope="session")
def small_season(small_db):
    return load_season(small_db)


@pytest.fixture(scope="session")
def real_folder(tmp_path_factory):
    """`real_folder("2013-14")` unpacks that season once."""

    def unpack(name, folder):
        with tarfile.open(SEASONS / f"{name}.tar.xz") as archive:
            archive.extractall(folder, filter="data")

    @cache
    def folder_of(name):
        if not SEASONS.is_dir():
            pytest.skip("real NHL data is not in ../shared/data")
        return built_once(tmp_path_factory, f"feeds-{name}", partial(unpack, name)) / name

    return folder_of


@pytest.fixture(scope="session")
def real_db(real_folder, tmp_path_factory):
    """`real_db("2013-14")` is a database of that season alone, after a default fit."""

    def build(name, db):
        run(db, "import", real_folder(name))
        run(db, "fit")

    return lambda name: own_database(tmp_path_factory, name, partial(build, name))


@pytest.fixture(scope="session")
def demo_db(tmp_path_factory):
    """The path to give with --demo, once the demo beside it is installed and fitted."""
    return own_database(tmp_path_factory, "demo", lambda db: run(db, "--demo", "fit"))
