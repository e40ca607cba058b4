"""The time from a key to the frame that answers it."""

import asyncio
import time

from textual.events import Key
from textual.keys import key_to_character

SIZE = (160, 45)
PAUSE_BETWEEN_KEYS = 0.12


async def time_key(driver, key, grid):
    """Milliseconds until the first frame that has the new rows is sent to the terminal."""
    app = driver.app
    drawn = asyncio.get_running_loop().create_future()
    before = grid._rows
    painted = []

    def render_line(y):
        painted.append(grid._rows is not before)
        return type(grid).render_line(grid, y)

    def display(*arguments):
        type(app)._display(app, *arguments)
        if any(painted) and not drawn.done():
            drawn.set_result(time.perf_counter())

    grid.render_line = render_line
    app._display = display
    started = time.perf_counter()
    app.post_message(Key(key, key_to_character(key)))
    elapsed = await drawn - started
    await asyncio.sleep(PAUSE_BETWEEN_KEYS)
    return 1000 * elapsed


def _is_whole(screen):
    has_charts = screen.view.chart_view.size
    has_room = screen.grid.size or screen.view.figure_view.size
    return not screen.is_behind and has_room and (has_charts or not screen.has_class("with-plot"))


async def time_opening(driver, key):
    """Milliseconds until the new screen is sent with its card, rows and charts. A side panel comes later."""
    app = driver.app
    below = app.screen
    frames = []

    def display(screen, update):
        type(app)._display(app, screen, update)
        if screen is not below and update is not None and _is_whole(screen):
            frames.append(time.perf_counter())

    app._display = display
    started = time.perf_counter()
    await driver.press(key)
    await asyncio.sleep(PAUSE_BETWEEN_KEYS)
    assert app.screen is not below and app.screen.contents.n_rows, app.screen.contents.error
    return 1000 * (frames[0] - started)
