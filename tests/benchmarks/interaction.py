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
from tests.benchmarks.measuring import COMMAND, megabytes_of, report
from tests.benchmarks.seasons import fitted_database

SIZE, REPEATS, PAUSE_BETWEEN_KEYS = (160, 45), 5, 0.15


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


async def time_key(driver, key):
    """Until the table that answers the key has been drawn."""
    grid, drawn = driver.app.screen.grid if key_has_own_grid(driver) else driver.grid, asyncio.Event()
    before, started = grid._rows, time.perf_counter()
    driver.app.simulate_key(key)
    while grid._rows is before:
        await asyncio.sleep(0.001)
    grid.call_after_refresh(drawn.set)
    await drawn.wait()
    elapsed = time.perf_counter() - started
    await asyncio.sleep(PAUSE_BETWEEN_KEYS)
    return 1000 * elapsed


def key_has_own_grid(driver):
    return hasattr(driver.app.screen, "grid")


async def time_keys(driver):
    times = {"sorting": [], "filtering": [], "looking up": []}
    await driver.press("2")
    for move in "l" * 6 + "h" * 6:
        await driver.press(move)
        times["sorting"] += [
            await time_key(driver, key) for key in ("left_square_bracket", "right_square_bracket")
        ]
    for name, opener in (("filtering", "slash"), ("looking up", "p")):
        await driver.press(opener)
        for text in ("kessel", "crosby"):
            times[name] += [await time_key(driver, key) for key in [*text, *["backspace"] * len(text)]]
        await driver.press("escape")
    return times


async def report_keys(db):
    async with driving(db, SIZE, filters={"min_toi": 0.0, "strength": "all"}) as driver:
        for name, times in (await time_keys(driver)).items():
            report(
                f"{name} {len(driver.frame):,} pairs, 95th percentile",
                f"{quantiles(times, n=20)[-1]:.0f} ms",
                "50 ms",
            )
        await driver.press("4", "r")
        for name, times in (await time_keys(driver)).items():
            report(f"{name} during a fit, 95th percentile", f"{quantiles(times, n=20)[-1]:.0f} ms", "50 ms")
        report("the fit was still running at the end", bool(driver.app.session.work.engine.jobs))


def app_figures(db):
    frame, table, memory = map(median, zip(*(time_start(db) for _ in range(REPEATS)), strict=True))
    report("first frame", f"{frame:.2f} s", "0.6 s")
    report("a usable table", f"{table:.2f} s, {memory:.0f} MB", "1.5 s")
    asyncio.run(report_keys(db))


def start_and_keys(games, scratch):
    """The app on a fitted 2013-14, at 160×45"""
    report("--help", f"{median(time_help() for _ in range(REPEATS)):.2f} s", "0.2 s")
    app_figures(shutil.copy(fitted_database(games, scratch), scratch / "app.db"))
