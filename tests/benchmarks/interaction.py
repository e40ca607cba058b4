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
from textual.events import Key

from tests.app.driving import driving
from tests.benchmarks.measuring import COMMAND, megabytes_of, report
from tests.benchmarks.seasons import fitted_database

KINDS = {"sorting": None, "filtering": "slash", "looking up": "p"}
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
    """Until the first frame that has the new rows is sent to the terminal."""
    app, grid, drawn = driver.app, driver.app.screen.grid, asyncio.get_running_loop().create_future()
    before, painted = grid._rows, []

    def render_line(y):
        painted.append(grid._rows is not before)
        return type(grid).render_line(grid, y)

    def display(*arguments):
        type(app)._display(app, *arguments)
        if any(painted) and not drawn.done():
            drawn.set_result(time.perf_counter())

    grid.render_line, app._display, started = render_line, display, time.perf_counter()
    app.post_message(Key(key, key if len(key) == 1 else None))
    elapsed = await drawn - started
    await asyncio.sleep(PAUSE_BETWEEN_KEYS)
    return 1000 * elapsed


async def time_keys(driver, kind):
    times = []
    await driver.press("2")
    if opener := KINDS[kind]:
        await driver.press(opener)
        for text in ("kessel", "crosby", "doughty"):
            times += [await time_key(driver, key) for key in [*text, *["backspace"] * len(text)]]
        await driver.press("escape")
    for move in "" if opener else "l" * 9 + "h" * 9:
        driver.app.simulate_key(move)
        times += [await time_key(driver, key) for key in ("left_square_bracket", "right_square_bracket")]
    return times


async def report_keys(db):
    async with driving(db, SIZE, filters={"min_toi": 0.0, "strength": "all"}) as driver:
        for name in KINDS:
            times = await time_keys(driver, name)
            report(
                f"{name} {len(driver.frame):,} pairs, 95th percentile",
                f"{quantiles(times, n=20)[-1]:.0f} ms",
                "50 ms",
            )
        for name in KINDS:
            await driver.press("4", "r")
            times = await time_keys(driver, name)
            assert driver.app.session.work.engine.jobs, "the fit ended before the keys did"
            report(f"{name} during a fit, 95th percentile", f"{quantiles(times, n=20)[-1]:.0f} ms", "50 ms")


def app_figures(db):
    frame, table, memory = map(median, zip(*(time_start(db) for _ in range(REPEATS)), strict=True))
    report("first frame", f"{frame:.2f} s", "0.6 s")
    report("a usable table", f"{table:.2f} s, {memory:.0f} MB", "1.5 s")
    asyncio.run(report_keys(db))


def start_and_keys(games, scratch):
    """The app on a fitted 2013-14, at 160×45"""
    report("--help", f"{median(time_help() for _ in range(REPEATS)):.2f} s", "0.2 s")
    app_figures(shutil.copy(fitted_database(games, scratch), scratch / "app.db"))
