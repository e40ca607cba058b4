"""Drives the app by keys, waiting for conditions and never for a fixed time."""

import asyncio
from contextlib import asynccontextmanager

from rich.console import Console
from textual.events import Key
from textual.keys import _character_to_key, key_to_character
from textual.widgets import Static

from hockeytui.app.application import HockeyApp

PATIENCE = 240  # seconds, on a busy machine
# Seconds between two looks. A long wait looks less often, which leaves the processor to what it waits for.
_SHORTEST_PAUSE = 0.002
_LONGEST_PAUSE = 0.04


class Driver:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    async def until(self, condition):
        pause = _SHORTEST_PAUSE
        async with asyncio.timeout(PATIENCE):
            while not condition():
                await asyncio.sleep(pause)
                pause = min(1.1 * pause, _LONGEST_PAUSE)

    def _busy(self):
        working = any(not worker.is_finished for worker in self.app.workers)
        screen = self.app.screen
        awaits_layout = screen._layout_required or screen._scroll_required or screen._dirty_widgets
        return working or awaits_layout or self.app.session.pending or self.app.typeahead.busy

    async def settle(self):
        """Until every query has been answered and drawn."""
        await self.pilot.pause(0)
        while self._busy():
            await self.until(lambda: not self._busy())
            await self.pilot.pause(0)

    async def finish(self):
        """Until the engine has nothing left to do."""
        await self.settle()
        while self.app.session.work.engine.jobs:
            await self.until(lambda: not self.app.session.work.engine.jobs)
            await self.settle()

    def send(self, *keys):
        """As a terminal would. The pilot's own `press` sleeps for 40 ms or more after each key."""
        for key in keys:
            if len(key) == 1:
                self.app.post_message(Key(_character_to_key(key), key))
            else:
                self.app.post_message(Key(key, key_to_character(key)))

    async def press(self, *keys):
        for key in keys:
            self.send(key)
            await self.settle()

    async def type(self, text):
        self.send(*text)
        await self.settle()

    async def fill(self, **values):
        """Set fields of the open form, moving between them by keys."""
        for name, value in values.items():
            for _ in self.app.screen.values:
                if self.app.focused.name != name:
                    await self.press("down")
            control = self.app.focused
            assert control.name == name
            if hasattr(control, "choices"):
                steps = control.choices.index(value) - control.choices.index(control.value)
                await self.press(*["right"] * (steps % len(control.choices)))
            else:
                self.send("end", "ctrl+u")
                await self.type(str(value))

    async def turn_to(self, title):
        titles = [self.page.parts[tab].title for tab in self.page.offered_tabs]
        self.send(*["tab"] * ((titles.index(title) - titles.index(self.page.part.title)) % len(titles)))
        await self.settle()

    async def go_to_column(self, name):
        steps = list(self.grid.columns).index(name) - self.grid.column
        self.send(*["l" if steps > 0 else "h"] * abs(steps))
        await self.settle()

    @property
    def page(self):
        return next(screen for screen in reversed(self.app.screen_stack) if hasattr(screen, "parts"))

    @property
    def grid(self):
        return self.page.grid

    @property
    def frame(self):
        return self.grid.sorted_frame().reset_index(drop=True)

    def screen_text(self):
        """What is on the terminal."""
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    def text_of(self, selector):
        console = Console(width=120, color_system=None)
        with console.capture() as captured:
            console.print(self.app.screen.query_one(selector, Static).content)
        return captured.get()

    @property
    def messages(self):
        return [notification.message for notification in self.app._notifications]


@asynccontextmanager
async def driving(database, size=(120, 36), finish=True, **options):
    app = HockeyApp(database, **options)
    async with app.run_test(size=size) as pilot:
        driver = Driver(app, pilot)
        await driver.until(lambda: app.ready)
        await (driver.finish() if finish else driver.settle())
        yield driver
