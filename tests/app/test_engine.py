"""The engine's process: progress, cancelling, dying, and an app that dies above it."""

import os
import shutil
import subprocess
import sys
import time
from dataclasses import replace

import msgspec
import psutil

import hockeytui
from hockeytui.engine.jobs import FitJob
from tests.app.driving import PATIENCE, driving
from tests.leagues import ONE_GAME, export, import_league


async def start_a_different_fit(driver):
    await driver.press("4", "o")
    await driver.fill(gamma=0.3)
    await driver.press("enter")
    await driver.until(lambda: driver.app.session.work.engine.process)
    return psutil.Process(driver.app.session.work.engine.process.pid)


async def test_a_refit_shows_its_stage_and_a_live_curve(db_copy):
    async with driving(db_copy) as driver:
        await driver.press("4")
        stored, seen = driver.page.curve, []

        def watch():
            seen.append((driver.text_of("#stage"), driver.page.curve))
            return not driver.app.session.work.engine.jobs

        await driver.press("r")
        await driver.until(watch)
        assert any("Held-out fit of irl" in stage for stage, _ in seen)
        assert any(len(curve) > 1 and curve != stored for _, curve in seen)
        await driver.finish()
        assert "Idle" in driver.screen_text()


async def test_a_cancelled_fit_leaves_the_previous_results(db_copy):
    before = export(db_copy, "players")
    async with driving(db_copy) as driver:
        engine = await start_a_different_fit(driver)
        await driver.pilot.press("x")
        await driver.until(lambda: not engine.is_running())
        await driver.press("1", "tab")
        assert not driver.app.session.work.engine.jobs
        assert "STALE" not in driver.screen_text()
        assert driver.frame["name"].tolist() == before["name"].tolist()
    assert export(db_copy, "players").equals(before)


async def test_the_app_outlives_its_engine(db_copy):
    async with driving(db_copy) as driver:
        before = driver.frame["direct_impact"]
        (await start_a_different_fit(driver)).kill()
        await driver.finish()
        assert "The engine stopped unexpectedly" in driver.messages[-1]
        await driver.press("1")
        assert driver.frame["direct_impact"].equals(before)


async def test_new_games_make_results_stale_until_they_are_refitted(one_game_db, tmp_path):
    db = shutil.copy(one_game_db, tmp_path / "copy.db")
    async with driving(db) as driver:
        work = driver.app.session.work
        work.paused = True
        import_league(replace(ONE_GAME, games_per_team=2), db)  # as another program would
        await driver.until(lambda: "STALE" in driver.screen_text())
        assert driver.frame["games"].max() == 1
        await driver.press("r")
        await driver.until(lambda: "STALE" not in driver.screen_text())
        assert driver.frame["games"].max() == 2


def test_the_engine_never_reads_its_input(tmp_path):
    """On Windows, a thread that waits on that pipe hangs the loading of NumPy and SciPy."""
    read_end, write_end = os.pipe()
    with os.fdopen(read_end, "rb") as pipe:
        os.write(write_end, b"unread")
        os.close(write_end)
        job = msgspec.json.encode(FitJob(1, ("xg",))).decode()
        command = [sys.executable, "-m", "hockeytui.engine.process", tmp_path / "empty.db", job]
        engine = subprocess.run(command, stdin=pipe, capture_output=True, timeout=PATIENCE, check=True)
        assert pipe.read() == b"unread"
    assert b"no games with plays" in engine.stdout


def test_no_engine_outlives_a_killed_app(db_copy):
    script = (
        "import sys; from pathlib import Path; from hockeytui.app.application import HockeyApp\n"
        "HockeyApp(Path(sys.argv[1]), filters={'model': 'vaep'}).run(headless=True)"
    )
    app = psutil.Popen([sys.executable, "-c", script, db_copy], stdin=subprocess.DEVNULL)
    deadline = time.monotonic() + PATIENCE
    try:
        while not any("hockeytui.engine.process" in child.cmdline() for child in app.children()):
            assert time.monotonic() < deadline
            time.sleep(0.02)
        [engine] = app.children()
    finally:
        app.kill()
        app.wait()
    while engine.is_running() and engine.status() != psutil.STATUS_ZOMBIE:
        assert time.monotonic() < deadline
        time.sleep(0.02)
    # Had it run on, it would have published that model.
    assert list(hockeytui.open(db_copy).fit(model="vaep").values()) == [["vaep"]]
