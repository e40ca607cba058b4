"""Opening a game, a card or a match-up. Each one is of a game, player or team not opened before."""

import asyncio
from statistics import median

from tests.app.driving import driving
from tests.benchmarks.keystrokes import PAUSE_BETWEEN_KEYS, SIZE, time_opening
from tests.benchmarks.measuring import report

TIMES = 9
# What is opened: the keys that lead to its list, the tab, and the key that opens it.
OPENINGS = {
    "a player's card": ("1", "Adjusted", "enter"),
    "a goalie's card": ("1", "Goalies", "enter"),
    "a pair's card": ("2", "Pairs", "enter"),
    "a line's card": ("2", "Lines", "enter"),
    "a team's card": ("9", None, "enter"),
    "a game": ("8", "Results", "enter"),
    "a match-up": ("8", "Results", "M"),
}


async def opening_times(driver, digit, tab, key):
    """The first is opened once its list has come to rest, and each later one straight after a move."""
    await driver.press(digit)
    if tab:
        await driver.turn_to(tab)
    times = []
    for _ in range(TIMES):
        times.append(await time_opening(driver, key))
        await driver.press("escape")
        driver.send("j")
        await asyncio.sleep(PAUSE_BETWEEN_KEYS)
    return times


async def report_openings(db):
    async with driving(db, SIZE, filters={"strength": "5v5"}) as driver:
        for name, keys in OPENINGS.items():
            first, *later = await opening_times(driver, *keys)
            figure = f"{first:.0f}; {median(later):.0f}; {max(later):.0f} ms"
            report(f"opening {name}: the first; then median; slowest", figure)
