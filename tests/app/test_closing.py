"""A closed card or dialog leaves nothing behind, or the app would grow slower the longer it is used."""

import gc
import weakref

from tests.app.driving import driving

# The keys that lead to a list, and the one that opens something from it.
OPENINGS = [("1", "enter"), ("2", "enter"), ("8", "enter"), ("8", "M"), ("1", "f"), ("1", "question_mark")]


def names_alive(widgets):
    gc.collect()
    return [type(widget).__name__ for widget in widgets]


async def test_closed_screens_are_freed(db_copy):
    async with driving(db_copy, (160, 45)) as driver:
        closed = weakref.WeakSet()
        for digit, key in OPENINGS:
            await driver.press(digit, key)
            closed.update(driver.app.screen.walk_children(with_self=True))
            await driver.press("escape")
        await driver.press("j", "k")
        assert names_alive(closed) == []
