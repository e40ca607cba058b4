"""A screen whose tabs are sheets. It knows its filters, and loads what they ask for off the event loop."""

import asyncio
from collections.abc import Sequence
from typing import Any, ClassVar

from rich.text import Text
from textual.binding import BindingType
from textual.events import ScreenResume
from textual.screen import Screen

from hockeytui.analysis.ratings.stored_ratings import whole_season_notices
from hockeytui.app.contents import Contents, load_contents
from hockeytui.app.data_status import describe_filters
from hockeytui.app.frame_screen import FrameScreen
from hockeytui.app.links import Link
from hockeytui.app.navigation import key
from hockeytui.app.sheet import Sheet
from hockeytui.app.widgets.bars import Bar, key_hints, menu, tabs
from hockeytui.core.filters import SEASON_FILTERS, SHARED_FILTERS, Filters
from store.db.catalogue import SeasonEntry
from store.errors import DatabaseError

_DATES_IGNORED = "Ratings and forecasts ignore From, To and Last games; they follow As of (f)."
# A quick answer is drawn once, without a frame that says "loading…" before it.
_SECONDS_TO_AWAIT_A_CARD = 0.25
_SECONDS_TO_AWAIT_ROWS = 0.08


class TabbedScreen(FrameScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("tab", "turn(1)", "Next view of this screen", "view"),
        key("shift+tab", "turn(-1)", "Previous view of this screen"),
        key("escape", "back", "Go back, or clear the search"),
    ]
    # The keys of these actions wait for rows that are still loading, as the table's own keys do.
    ROW_ACTIONS: ClassVar[tuple[str, ...]] = ()

    def __init__(self, sheets: Sequence[Sheet], memory: str = "", own: dict[str, Any] | None = None) -> None:
        """`own` are its first filters. Under a `memory` name, changes are remembered between runs."""
        super().__init__(sheets[0])
        self.sheets = sheets
        self.tab = 0
        self.link: Link | None = None  # the one that opened it, if it is a card
        self.words = ""  # the search, on a sheet whose query has none
        self.memory = memory
        self.own = dict(own or {})
        self._of_the_tab = {sheet.title: dict(sheet.own) for sheet in sheets}
        self._outdated = True
        self._has_loaded = False
        self._footer_is_for: object = None
        self._first_load: asyncio.Task[Contents] | None = None
        self._is_new = True

    @property
    def sheet(self) -> Sheet:
        return self.sheets[self.tab]

    @property
    def filters(self) -> Filters:
        """Only those that the sheet lists apply, so none works unseen."""
        chosen = self.all_filters
        listed = {*self.sheet.filters, *SEASON_FILTERS, "model"}
        return Filters(**{name: getattr(chosen, name) for name in listed})

    @property
    def all_filters(self) -> Filters:
        return self.session.filters(self.own | self._of_the_tab[self.sheet.title])

    @property
    def is_behind(self) -> bool:
        """Whether the rows in sight are not yet those that were asked for."""
        return not (
            self._has_loaded and self.contents.sheet is self.sheet and self.contents.filters == self.filters
        )

    @property
    def hint(self) -> str:
        """Ratings ignore the dates, also on a sheet that does not list them."""
        if "ratings" in self.sheet.needs and whole_season_notices(self.all_filters):
            return f"{_DATES_IGNORED} {super().hint}"
        return super().hint

    def awaits_rows(self, key: str) -> bool:
        active = self.active_bindings.get(key) if self.is_behind else None
        return active is not None and (active.node is self.grid or active.binding.action in self.ROW_ACTIONS)

    def starting_filters(self, seasons: list[SeasonEntry]) -> dict[str, Any]:
        """Those of a screen that the user has not yet changed."""
        return self.own

    def inherit(self, parent: Screen) -> None:
        """A card keeps the strength, and any season, of the view that it was opened from."""
        if isinstance(parent, TabbedScreen):
            kept = {name: value for name, value in parent.own.items() if name in SHARED_FILTERS}
            self.own = kept | {"strength": parent.all_filters.strength} | self.own

    async def on_compose(self) -> None:
        """It runs before the parts are made."""
        session = self.session
        if self.memory:
            given = {name: value for name, value in session.given.items() if name not in SHARED_FILTERS}
            self.own = self.starting_filters(session.seasons) | session.memory.filters(self.memory) | given
            for title, own in self._of_the_tab.items():
                wanted = session.memory.filters(f"{self.memory}.{title}") | given
                own |= {name: wanted[name] for name in own.keys() & wanted}
        session.changed.subscribe(self, lambda _: self._on_new_data())
        session.work.advanced.subscribe(self, lambda _: self.show_progress())
        if self.link:
            self._outdated = False
            self._first_load = asyncio.create_task(self._ask_for_contents())
            await asyncio.wait([self._first_load], timeout=_SECONDS_TO_AWAIT_A_CARD)
            if self._first_load.done() and not self._first_load.exception():
                self.arrange_for(self._first_load.result())

    def on_unmount(self) -> None:
        """A signal would keep the closed screen in memory until it is next published."""
        self.session.changed.unsubscribe(self)
        self.session.work.advanced.unsubscribe(self)

    async def on_screen_resume(self, event: ScreenResume) -> None:
        if self._is_new:
            self._is_new = False
            event.refresh_styles = False  # they were applied just now
        if self._first_load and self._first_load.done() and not self._first_load.exception():
            await self._load()
        if self._outdated or self.is_behind:
            self.reload()
        else:
            self.follow_cursor()

    def _on_new_data(self) -> None:
        self._first_load = None  # it may have read the old
        self.reload()

    def on_descendant_focus(self) -> None:
        self.show_bars()

    def on_resize(self) -> None:
        self.show_bars()

    def change(self, **changes: Any) -> None:
        """Set filters, and show the result from its top."""
        if apart := {name: changes.pop(name) for name in changes.keys() & self.sheet.own}:
            self._of_the_tab[self.sheet.title] |= apart
            if self.memory:
                self.session.memory.keep_filters(f"{self.memory}.{self.sheet.title}", apart)
        if shared := {name: value for name, value in changes.items() if name in SHARED_FILTERS}:
            self.session.share(shared)
        self.own = {name: value for name, value in (self.own | changes).items() if name not in shared}
        lasting = {name: value for name, value in changes.items() if name not in ("search", *shared)}
        if self.memory and lasting:
            self.session.memory.keep_filters(self.memory, lasting)
        self.grid.row = 0
        self._narrow_or_reload()

    def search(self, words: str) -> None:
        if "search" in self.sheet.filters:
            self.change(search=words or None)
            return
        self.words = words
        self.grid.row = 0
        if not self.is_behind:
            self.show_other_rows(self.contents.searched(words))
            self.show_bars()

    @property
    def searched_for(self) -> str:
        return self.filters.search or self.words

    def _narrow_or_reload(self) -> None:
        """Filter the rows at hand, if that will do: the query thread may be busy with a new fit."""
        contents = self.contents.narrowed(self.filters)
        if contents is not None and contents.sheet is self.sheet:
            self.show_other_rows(contents)
            self.show_bars()
        else:
            self.reload()

    def reload(self) -> None:
        """Now if it is in sight, and otherwise when it next is."""
        self._outdated = not (self.is_current and self.is_mounted)
        if self._outdated:
            return
        if self._has_loaded and self.contents.sheet is self.sheet:
            self.set_timer(_SECONDS_TO_AWAIT_ROWS, self.show_bars)
        else:
            self.show_bars()
        self.app.in_background(self, self._load)

    async def _ask_for_contents(self) -> Contents:
        sheet = self.sheet
        filters = self.filters
        try:
            return await self.session.ask(load_contents, sheet, self.session.library, filters)
        except DatabaseError as error:
            return Contents(sheet, filters, error=error)

    async def _load(self) -> None:
        loading = self._first_load or self._ask_for_contents()
        self._first_load = None
        contents = await loading
        if not self.has_its_parts:
            return
        self._has_loaded = True
        self.show_contents(contents.searched(self.words))
        self.show_bars()
        if self.is_behind:  # the filters were changed meanwhile
            self._narrow_or_reload()
        if contents.charts:
            await self.draw(contents.charts)

    @property
    def has_its_parts(self) -> bool:
        """A card that is closed loses them some time before its queries and timers are stopped."""
        return self.is_mounted and (self.link is None or self in self.app.screen_stack)

    def show_progress(self) -> None:
        if self.has_its_parts:
            super().show_progress()

    def show_bars(self) -> None:
        if not self.has_its_parts:
            return
        width = self.app.size.width
        badge = "SIMULATED" if self.session.demo else self.status.badge
        self.query_one("#menu", Bar).show(menu(self.app.main_screen, width), Text(badge, "bold reverse"))
        self.query_one("#filters", Bar).show(
            describe_filters(self.filters, self.sheet.filters, self.status.season, self.words),
            Text("loading…", "bold reverse") if self.is_behind else Text(self.contents.row_count),
        )
        views = {f"turn_to({index})": sheet.title for index, sheet in enumerate(self.sheets)}
        self.query_one("#tabs", Bar).show(tabs(views, self.tab, width))
        if self.is_active and self.focused is self.grid and self._footer_is_for != (self.tab, width):
            self._footer_is_for = (self.tab, width)
            self.query_one("#keys", Bar).show(*key_hints(self))
        self.show_progress()

    def action_turn(self, step: int) -> None:
        self.action_turn_to((self.tab + step) % len(self.sheets))

    def action_turn_to(self, tab: int) -> None:
        self.tab = tab
        self.words = ""
        self.reload()

    def action_back(self) -> None:
        if self.searched_for:
            self.search("")
        elif self.app.shows_a_card:
            self.app.pop_screen()
