"""The frame of every screen: tabs of sheets, loaded off the event loop, between the bars."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from rich.console import Group, RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.screen import Screen
from textual.widgets import Static

from hockeytui.analysis.games.coverage_table import NO_ICE_TIME
from hockeytui.app.contents import Contents, load_contents
from hockeytui.app.navigation import key
from hockeytui.app.session import Session
from hockeytui.app.sheet import Sheet
from hockeytui.app.status import Standing, describe_filters
from hockeytui.app.widgets.bars import Bar, key_hints, menu, progress_text, tabs
from hockeytui.app.widgets.grid import Grid
from hockeytui.app.widgets.painter import Order
from hockeytui.app.widgets.text_box import TextBox
from hockeytui.core.errors import NotFitted, QueryError
from hockeytui.core.filters import SEASON_FILTERS, SHARED_FILTERS, Filters
from hockeytui.core.selection import watched_rows
from hockeytui.core.text import printable_lines
from store.db.catalogue import SeasonEntry
from store.errors import DatabaseError

if TYPE_CHECKING:
    from hockeytui.app.application import HockeyApp

_WIDE_ENOUGH_FOR_A_SIDE, _TALL_ENOUGH_FOR_CARD_AND_PLOT = 130, 30
_ROOMY, _SECONDS_AT_REST = 110, 0.2
_ROW_ACTIONS = ("watch", "compare", "copy", "export", "toggle_injured", "toggle_pin", "remove")
_NONE_WATCHED = "Nothing on the watch list belongs in this table. W shows every row again, and w adds one."
_NO_GAMES = "There are no games yet. On screen 7, d downloads a season and i imports files."


class Page(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("tab", "turn(1)", "Next view of this screen", "view"),
        key("shift+tab", "turn(-1)", "Previous view of this screen"),
        key("escape", "back", "Go back, or clear the search"),
    ]
    AUTO_FOCUS = "Grid"
    app: HockeyApp

    def __init__(self, sheets: Sequence[Sheet], memory: str = "", own: dict[str, Any] | None = None) -> None:
        """`own` are its first filters. Under a `memory` name, changes are remembered between runs."""
        super().__init__()
        self.sheets, self.tab, self.memory = sheets, 0, memory
        self.own = dict(own or {})
        self.grid, self.contents = Grid(), Contents(sheets[0], Filters())
        self._outdated, self._has_loaded = True, False
        self._orders: dict[str, Order | None] = {}  # how each tab was sorted when it was left
        self._side_for: object = None
        self._keys_for: object = None

    @property
    def session(self) -> Session:
        return self.app.session

    @property
    def sheet(self) -> Sheet:
        return self.sheets[self.tab]

    @property
    def standing(self) -> Standing:
        return self.contents.standing

    @property
    def filters(self) -> Filters:
        """Only those that the sheet lists apply, so none works unseen."""
        listed, chosen = {*self.sheet.filters, *SEASON_FILTERS, "model"}, self.all_filters
        return Filters(**{name: getattr(chosen, name) for name in listed})

    @property
    def all_filters(self) -> Filters:
        return self.session.filters(self.own)

    @property
    def is_behind(self) -> bool:
        """Whether the rows in sight are not yet those that were asked for."""
        shown = self.contents.sheet, self.contents.filters
        return not self._has_loaded or shown != (self.sheet, self.filters)

    def awaits_rows(self, key: str) -> bool:
        active = self.active_bindings.get(key) if self.is_behind else None
        return active is not None and (active.node is self.grid or active.binding.action in _ROW_ACTIONS)

    def starting_filters(self, seasons: list[SeasonEntry]) -> dict[str, Any]:
        """Those of a screen that the user has not yet changed."""
        return self.own

    def inherit(self, parent: Screen) -> None:
        """A card keeps the strength, and any season, of the view that it was opened from."""
        if isinstance(parent, Page):
            kept = {name: value for name, value in parent.own.items() if name in SHARED_FILTERS}
            self.own = kept | {"strength": parent.all_filters.strength} | self.own

    def compose(self) -> ComposeResult:
        yield Bar("menu")
        yield Bar("filters")
        yield Static(id="stage", markup=False)
        yield Static(id="card", markup=False)
        yield Bar("tabs")
        with Horizontal(id="body"):
            with Vertical(id="main"):
                yield self.grid
                yield Static(id="message", markup=False)
            yield Static(id="side", markup=False)
        yield TextBox(placeholder="Names or a team; Enter keeps it, Esc clears it", id="search")
        yield Bar("status")
        yield Bar("keys")

    def on_mount(self) -> None:
        if self.memory:
            given = {name: value for name, value in self.session.given.items() if name not in SHARED_FILTERS}
            self.own = (
                self.starting_filters(self.session.seasons) | self.session.memory.filters(self.memory) | given
            )
        self.session.changed.subscribe(self, lambda _: self.reload())
        self.session.work.advanced.subscribe(self, lambda _: self.show_progress())

    def on_screen_resume(self) -> None:
        if self._outdated or self.contents.filters != self.filters:
            self.reload()

    def on_descendant_focus(self) -> None:
        self.show_bars()

    def on_resize(self) -> None:
        self.set_class(self.size.width >= _WIDE_ENOUGH_FOR_A_SIDE, "wide")
        self.set_class(self.size.height < _TALL_ENOUGH_FOR_CARD_AND_PLOT, "short")
        self.show_bars()

    def change(self, **changes: Any) -> None:
        """Set filters, and show the result from its top."""
        if shared := {name: value for name, value in changes.items() if name in SHARED_FILTERS}:
            self.session.share(shared)
        self.own = {name: value for name, value in (self.own | changes).items() if name not in shared}
        lasting = {name: value for name, value in changes.items() if name not in ("search", *shared)}
        if self.memory and lasting:
            self.session.memory.keep_filters(self.memory, lasting)
        self.grid.row = 0
        if not self._narrow():
            self.reload()

    def _narrow(self) -> bool:
        """Filter the rows at hand, if that will do: the query thread may be busy with a new fit."""
        contents = self.contents.narrowed(self.session.library, self.filters)
        if contents is None or contents.sheet is not self.sheet:
            return False
        self.contents, self._side_for = contents, None
        self.grid.choose(contents.chosen)
        self._show_message()
        return True

    def reload(self) -> None:
        """Now if it is in sight, and otherwise when it next is."""
        self._outdated = not (self.is_current and self.is_mounted)
        if not self._outdated:
            self.show_bars()
            self.app.in_background(self, self._load)

    async def _load(self) -> None:
        sheet, filters = self.sheet, self.filters
        try:
            contents = await self.session.ask(load_contents, sheet, self.session.library, filters)
        except DatabaseError as error:
            contents = Contents(sheet, filters, error=error)
        self._show(contents)
        if filters != self.filters and not self._narrow():  # they were changed meanwhile
            self.reload()
        elif (paint := sheet.plot) and self.has_class("with-plot"):
            await self.draw(lambda plot: paint(plot, contents.frame))

    def _why_empty(self, contents: Contents) -> str:
        """What to say in place of the table, if anything. Sets a missing fit going."""
        entries, error, work = contents.standing.entries, contents.error, self.session.work
        if not self.session.seasons:
            return "Reading games…" if work.engine.jobs else _NO_GAMES
        if contents.sheet.needs_ice_time and entries and not any(one.games_with_ice_time for one in entries):
            return NO_ICE_TIME
        if isinstance(error, NotFitted):
            return work.need([entry for entry in entries if str(entry.key) == error.season], error.step)
        if isinstance(error, QueryError) and not entries:
            return f"{error} Press S to choose a season."
        if error:
            return self.app.explain(error)
        if contents.filters.watched and not contents.n_rows:
            return _NONE_WATCHED
        return "" if contents.n_rows else contents.sheet.empty

    def _show(self, contents: Contents) -> None:
        sheet = contents.sheet
        if sheet is not self.contents.sheet:
            self._orders[self.contents.sheet.title] = self.grid.order
            self.grid.reset(self._orders.get(sheet.title))
        if sheet.sort and not self.grid.order:
            self.grid.order = sheet.sort, True
        self.contents, self._side_for, self._has_loaded = contents, None, True
        marks = watched_rows(contents.frame, self.session.memory.get("watched", []))
        self.grid.show(
            contents.frame, contents.columns, contents.term, contents.shades, marks, contents.chosen
        )
        self.put("#card", contents.card)
        self.set_class(isinstance(contents.card, Group), "with-card")
        self._show_message()

    def _show_message(self) -> None:
        sheet, message = self.contents.sheet, self._why_empty(self.contents)
        self.put("#message", Text(printable_lines(message)) if message else None)
        self.set_class(bool(message), "empty")
        self.set_class(bool(sheet.side and not message), "with-side")
        self.set_class(bool(sheet.plot and not message), "with-plot")
        self.show_bars()

    async def draw(self, plot: Any) -> None:
        from hockeytui.app.widgets.plot import Chart

        if not self.query(Chart):
            await self.query_one("#body").mount(Chart())
        self.query_one(Chart).draw(plot)

    def put(self, selector: str, content: RenderableType | None) -> None:
        widget = self.query_one(selector, Static)
        if content is not None or widget.display:
            widget.update(content or "")
            widget.display = content is not None

    def show_bars(self) -> None:
        if not self.is_mounted:
            return
        badge, width = "SIMULATED" if self.session.demo else self.standing.badge, self.size.width
        contents = self.contents
        count = "" if contents.chosen is None else f"{contents.n_rows:,} of {len(contents.frame):,}"
        views = {f"turn_to({index})": sheet.title for index, sheet in enumerate(self.sheets)}
        self.query_one("#menu", Bar).show(*menu(self.app.main_screen, badge, width))
        self.query_one("#filters", Bar).show(
            describe_filters(self.filters, self.sheet.filters, self.standing.season),
            Text("loading…", "bold reverse") if self.is_behind else Text(count),
        )
        self.query_one("#tabs", Bar).show(tabs(views, self.tab, width))
        if self.is_active and self.focused is self.grid and self._keys_for != (self.tab, width):
            self._keys_for = self.tab, width
            self.query_one("#keys", Bar).show(*key_hints(self))
        self.show_progress()

    @property
    def hint(self) -> str:
        return self.contents.notice or self.sheet.note

    def show_progress(self) -> None:
        """The status bar: warnings first, then what the cursor's column means."""
        work, column, hint = self.session.work, self.grid.column_name, self.hint
        if column and self.grid.column:
            about = self.contents.term(column)
            hint = f"{about.heading}: {about.meaning}"
        progress = progress_text(work.progress, work.seconds_left)
        self.query_one("#status", Bar).show(self.standing.line(hint, self.size.width >= _ROOMY), progress)

    def on_grid_moved(self) -> None:
        self.show_progress()
        place = self.grid.row, self.grid.order
        if self.has_class("wide", "with-side") and place != self._side_for:
            self._side_for = place
            self.app.in_background(self, self._load_side)

    async def _load_side(self) -> None:
        await asyncio.sleep(_SECONDS_AT_REST)  # so that a run of keys is not held up by cards nobody reads
        side, row = self.sheet.side, self.grid.current
        if side and row is not None and self.sheet is self.contents.sheet:
            try:
                content = await self.session.ask(side, self.session.library, self.filters, row)
            except Exception as error:
                content = Text(printable_lines(self.app.explain(error)))
            self.query_one("#side", Static).update(content)

    async def on_grid_selected(self) -> None:
        await self.app.run_action("open", self)

    def action_open(self) -> None:
        row, column = self.grid.current, self.grid.column_name
        if row is not None and column and (link := self.contents.sheet.link(row, column)):
            self.app.open_link(link)

    def action_turn(self, step: int) -> None:
        self.action_turn_to((self.tab + step) % len(self.sheets))

    def action_turn_to(self, tab: int) -> None:
        self.tab = tab
        self.reload()

    def action_back(self) -> None:
        if self.own.get("search"):
            self.change(search=None)
        elif len(self.app.screen_stack) > 2:
            self.app.pop_screen()
