"""Garbage is collected while the app rests, and never while a query runs."""

import asyncio
import gc
import time
import weakref

import pytest

from hockeytui.app import garbage, session
from hockeytui.app.garbage import Sweeper
from tests.app.driving import PATIENCE, driving


class Circle:
    def __init__(self):
        self.itself = self


@pytest.fixture(autouse=True)
def no_other_collections():
    gc.collect(1)
    gc.disable()
    yield
    gc.enable()


async def freed(reference):
    deadline = time.monotonic() + PATIENCE
    while reference() is not None and time.monotonic() < deadline:
        await asyncio.sleep(0.005)
    return reference() is None


def old_garbage():
    circle = Circle()
    gc.collect(1)
    return weakref.ref(circle)


async def test_a_frame_is_followed_by_a_collection(db_copy):
    async with driving(db_copy) as driver:
        gc.disable()  # the app's start turns the collector on
        circle = weakref.ref(Circle())
        await driver.press("j")
        assert await freed(circle)


async def test_a_collection_waits_for_the_query():
    looks = []

    def is_busy():
        looks.append(circle() is not None)
        return len(looks) < 3

    circle = weakref.ref(Circle())
    Sweeper(is_busy).await_a_rest()
    assert await freed(circle)
    assert looks == [True, True, True]


@pytest.mark.parametrize(
    "limits",
    [{"_FULL_IS_USEFUL": 1, "_LONG_REST": 0.01}, {"_FULL_IS_OVERDUE": 1}],
    ids=["after a long rest", "when no long rest comes"],
)
async def test_old_garbage_goes_too(monkeypatch, limits):
    for name, value in limits.items():
        monkeypatch.setattr(garbage, name, value)
    circle = old_garbage()
    Sweeper(lambda: False).await_a_rest()
    assert await freed(circle)


async def test_an_answer_that_is_not_yet_drawn_holds_a_collection_back(db_copy, monkeypatch):
    async with driving(db_copy) as driver:
        await driver.until(lambda: not driver.app.session.is_answering)
        monkeypatch.setattr(session, "_SECONDS_TO_DRAW_AN_ANSWER", PATIENCE)
        monkeypatch.setattr(driver.app.session, "_answered_at", float("-inf"))
        await driver.app.session.ask(int)
        assert driver.app.session.is_answering
