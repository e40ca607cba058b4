"""Start-up in a real pseudo-terminal, and the time from a key to the redrawn screen."""

import asyncio
import fcntl
import os
import pty
import shutil
import struct
import subprocess
import termios
import time
from statistics import median, quantiles

import psutil

from tests.app.driving import driving
from tests.benchmarks.filtering import report_filters
from tests.benchmarks.keystrokes import SIZE, time_key
from tests.benchmarks.measuring import COMMAND, megabytes_of, report
from tests.benchmarks.opening import report_openings
from tests.benchmarks.seasons import fitted_database

NAMES = "kessel", "crosby", "doughty"
REPEATS = 5
ROUNDS = 3


def time_help():
    started = time.perf_counter()
    subprocess.run([*COMMAND, "--help"], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - started


def time_start(db):
    """Seconds to the first frame and to the leaderboard, and the memory then."""
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", SIZE[1], SIZE[0], 0, 0))
    started, seen, times = time.perf_counter(), b"", []
    app = psutil.Popen([*COMMAND, "--db", db], stdin=theirs, stdout=theirs, stderr=theirs)
    for awaited in (b"Loading", b"Crosby"):
        while awaited not in seen:
            seen += os.read(ours, 65536)
        times.append(time.perf_counter() - started)
    memory = megabytes_of(app)
    app.kill()
    app.wait()
    os.close(ours)
    os.close(theirs)
    return *times, memory


async def time_typing(driver, words):
    grid = getattr(driver.app.screen, "grid", driver.grid)
    keys = [key for word in words for key in [*word, *["backspace"] * len(word)]]
    times = [await time_key(driver, key, grid) for key in keys]
    await driver.press("escape")
    return times


async def sorting(driver):
    times = []
    for move in "l" * 9 + "h" * 9:
        driver.app.simulate_key(move)
        times += [await time_key(driver, f"{side}_square_bracket", driver.grid) for side in ("left", "right")]
    return times


async def searching(driver):
    await driver.press("slash")
    return await time_typing(driver, NAMES)


async def typing_minutes(driver):
    await driver.press("f")
    return await time_typing(driver, ["100", "250", "25", "300", "50", "125", "75"])


async def looking_up(driver):
    await driver.press("p")
    return await time_typing(driver, NAMES)


async def start_fitting(driver):
    """Twice in a row, since one fit may end before the keys do."""
    await driver.press("4", "r", "2")
    session = driver.app.session
    session.work.engine.submit(session.library.path, session.work.engine.jobs[0])


async def report_keys(db):
    async with driving(db, SIZE, filters={"min_toi": 0.0, "strength": "all"}) as driver:
        await driver.press("2")
        report("pairs", f"{len(driver.frame):,}")
        for fitting in (False, True):
            for keys in (sorting, searching, typing_minutes, looking_up):
                times = []
                for _ in range(ROUNDS):
                    if fitting:
                        await start_fitting(driver)
                    times += await keys(driver)
                    assert bool(driver.app.session.work.engine.jobs) == fitting, "the fit ended too soon"
                name = keys.__name__.replace("_", " ") + (" during a fit" if fitting else "")
                report(f"{name}, 95th percentile", f"{quantiles(times, n=20)[-1]:.0f} ms")
        await driver.finish()


def app_figures(db):
    frame, table, memory = map(median, zip(*(time_start(db) for _ in range(REPEATS)), strict=True))
    report("first frame", f"{frame:.2f} s")
    report("a usable table", f"{table:.2f} s, {memory:.0f} MB")
    for part in (report_filters, report_openings, report_keys):
        asyncio.run(part(db))


def start_and_keys(games, scratch):
    """The app on a fitted 2013-14, at 160×45"""
    report("--help", f"{median(time_help() for _ in range(REPEATS)):.2f} s")
    app_figures(shutil.copy(fitted_database(games, scratch), scratch / "app.db"))
