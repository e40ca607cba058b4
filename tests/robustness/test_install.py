"""Installed from a wheel or a git URL, it works outside the checkout (with the libraries at hand)."""

import os
import shutil
import subprocess
import sys

import pytest

from hockeytui.demo import NOTICE
from tests.leagues import read_export
from tests.robustness.processes import ROOT

pytest.importorskip("hatchling", reason="building without a network needs hatchling")
PACKAGES = ("hockeytui", "models", "store")
PIP = [sys.executable, "-m", "pip", "--disable-pip-version-check", "--no-cache-dir"]
OFFLINE = ["--no-deps", "--no-index", "--no-build-isolation"]
# A model that is not fitted yet makes the app start its engine.
OPEN_THE_APP = """
import asyncio, pathlib
from hockeytui.app.application import HockeyApp

async def wait_for_rows(pilot):
    while not (hasattr(app.screen, "grid") and len(app.screen.grid.frame)) and not app.details:
        await asyncio.sleep(0.05)
    app.exit(app.details or f"{len(app.screen.grid.frame)} skaters")

app = HockeyApp(pathlib.Path("hockey-demo.db"), demo=True, filters={"model": "rule"})
print(app.run(headless=True, auto_pilot=wait_for_rows))
"""


def call(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=600, **options)
    assert done.returncode == 0, done.stderr
    return done


def shipped(root):
    files = (file for package in PACKAGES for file in (root / package).rglob("*.*"))
    return {file.relative_to(root) for file in files if file.suffix != ".pyc" and file.name[0] != "."}


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    folder = tmp_path_factory.mktemp("source")
    for package in PACKAGES:
        shutil.copytree(ROOT / package, folder / package, ignore=shutil.ignore_patterns("__pycache__"))
    for file in filter(lambda file: file.is_file() and file.name != ".git", ROOT.iterdir()):
        shutil.copy(file, folder)
    return folder


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """A user's folder, with modules named like ours. The demo is fitted in it once."""
    folder = tmp_path_factory.mktemp("home")
    for name in ("models", "store"):
        (folder / f"{name}.py").write_text(f"raise SystemExit('imported the {name}.py of the user')", "utf-8")
    return folder


def install(requirement, source, target, home):
    """Returns a function that runs a command with the installed copy."""
    call(*PIP, "install", *OFFLINE, "--no-compile", "--target", target, requirement)
    assert shipped(target) == shipped(source)
    assert {".tcss", ".typed", ".html", ".css", ".js"} <= {file.suffix for file in shipped(target)}
    environment = os.environ | {"PYTHONPATH": str(target), "PYTHONWARNDEFAULTENCODING": "1"}

    def run(*command):
        done = call(*command, cwd=home, env=environment)
        assert str(target) not in done.stderr  # as in a warning that a file names no encoding
        return done.stdout

    assert str(target) in run(sys.executable, "-c", "import hockeytui; print(hockeytui.__file__)")
    return run


def count_players_from_python(run, home):
    """-P keeps the user's own modules off the path."""
    db = f"hockeytui.open({str(home / 'hockey.db')!r}, demo=True)"
    code = f"import hockeytui; print(len({db}.table('players')))"
    return int(run(sys.executable, "-P", "-c", code))


def test_from_a_wheel(source, home, tmp_path):
    call(*PIP, "wheel", *OFFLINE, "--wheel-dir", tmp_path, source)
    run = install(next(tmp_path.glob("*.whl")), source, tmp_path / "site", home)
    script = shutil.which("hockeytui", path=tmp_path / "site" / "bin")
    run(script, "--db", "hockey.db", "--demo", "--export", "page", "--format", "html")
    page = (home / "page" / "report.html").read_text("utf-8")
    assert NOTICE in page and "Forwards by adjusted rating" in page and "(Corsi)" in page
    assert run(sys.executable, "-P", "-c", OPEN_THE_APP).strip() == "160 skaters"
    assert count_players_from_python(run, home) == 160


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_from_a_git_url(source, home, tmp_path):
    git = ["git", "-C", source, "-c", "user.name=test", "-c", "user.email=test@example.com"]
    environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "--no-verify", "-m", "All"]):
        call(*git, *step, env=environment)
    run = install(f"git+{source.as_uri()}", source, tmp_path / "site", home)
    run(sys.executable, "-m", "hockeytui", "--db", "hockey.db", "--demo", "--export", "tables")
    players = read_export(home / "tables" / "players.csv")
    assert players["team"].nunique() == 8 and players["direct_impact"].notna().all()
    assert count_players_from_python(run, home) == 160
