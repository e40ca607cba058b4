"""Filters that change the figures. But for `remembered`, every timed key asks for a new scope."""

from statistics import quantiles

from tests.app.driving import driving
from tests.benchmarks.keystrokes import SIZE, time_key
from tests.benchmarks.measuring import report

OPPONENTS = "BOS", "CHI", "DET", "MTL", "NYR", "PIT", "TOR", "VAN", "LAK", "SJS", "STL", "WPG"


async def last_key_of(driver, name, text):
    typed = driver.app.screen.values[name]
    if typed and typed[:-1] == text[:-1]:
        await driver.press("backspace")
    else:
        await driver.fill(**{name: text[:-1]})
    return await time_key(driver, text[-1], driver.grid)


async def strength(driver):
    """Each round leaves out one more of the first days, so that no answer is remembered."""
    times = []
    for day in range(2, 6):
        await driver.press("f")
        await driver.fill(start=f"2013-10-{day:02d}")
        await driver.press("enter")
        times += [await time_key(driver, "s", driver.grid) for _ in range(3)]
        await driver.press("s")
    await driver.press("0", "f")
    return times


async def dates(driver):
    await driver.press("f")
    times = [await last_key_of(driver, "start", f"2013-10-{day}") for day in range(10, 16)]
    await driver.fill(start="")
    return times + [await last_key_of(driver, "end", f"2014-03-{day}") for day in range(10, 16)]


async def last_games(driver):
    await driver.press("f")
    return [await last_key_of(driver, "last", str(games)) for games in (*range(21, 27), *range(71, 77))]


async def _choices(driver, name, steps):
    await driver.press("f")
    times = []
    for games in range(81, 81 - 12 // steps, -1):
        await driver.fill(**{"last": games, name: "all"})
        times += [await time_key(driver, "right", driver.grid) for _ in range(steps)]
        await driver.press("right")
    return times


async def venue(driver):
    return await _choices(driver, "venue", 2)


async def score(driver):
    return await _choices(driver, "score", 3)


async def opponent(driver):
    await driver.press("f")
    return [await last_key_of(driver, "opponent", team) for team in OPPONENTS]


async def remembered(driver):
    """Round the strengths again: what a key costs with no figure to work out."""
    await driver.press("s", "s", "s", "s")
    return [await time_key(driver, "s", driver.grid) for _ in range(24)]


def _percentile_and_median(times):
    steps = quantiles(times, n=20)
    return f"{steps[-1]:.0f} ms (median {steps[9]:.0f})"


async def report_filters(db):
    async with driving(db, SIZE, filters={"min_toi": 0.0, "strength": "all"}) as driver:
        for digit, screen in (("2", "pairs"), ("1", "players")):
            await driver.press(digit)
            times = []
            for keys in (strength, dates, last_games, venue, score, opponent):
                times += await keys(driver)
                await driver.press("escape")
            figure = _percentile_and_median(times)
            report(f"a filter of the {screen}' figures, 95th percentile", figure)
            report("  one whose figures are remembered", _percentile_and_median(await remembered(driver)))
