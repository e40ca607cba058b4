"""The frame of every screen: tabs of sheets, loaded off the event loop, between the bars."""

from __future__ import annotations

import sqlite3
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from rich.console import Group, RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.screen import Screen
from textual.widgets import Static

from hockeytui.app.navigation import MAIN_SCREENS, key
from hockeytui.app.session import SHARED_FILTERS, Session
from hockeytui.app.sheet import Contents, Sheet, load_sheet
from hockeytui.app.status import Standing, describe_filters, standing_of
from hockeytui.app.widgets.bars import Bar, key_hints, progress_text, tabs
from hockeytui.app.widgets.grid import Grid
from hockeytui.errors import NotFitted
from hockeytui.filters import Filters
from hockeytui.queries.coverage import NO_ICE_TIME
from hockeytui.queries.selection import watched_rows
from hockeytui.text import printable_lines
from store.catalogue import SeasonEntry
from store.errors import DatabaseError

if TYPE_CHECKING:
    from hockeytui.app.application import HockeyApp

_WIDE_ENOUGH_FOR_A_SIDE, _TALL_ENOUGH_FOR_CARD_AND_PLOT = 130, 30
_NO_GAMES = "There are no games yet. Press 7, then d to download a season or i to import files."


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
        self.grid, self.standing, self.contents = Grid(), Standing(), Contents()
        self._shown: Sheet | None = None
        self._side_for: object = None
        self._keys_for: object = None
        self._loaded_for: object = None

    @property
    def session(self) -> Session:
        return self.app.session

    @property
    def sheet(self) -> Sheet:
        return self.sheets[self.tab]

    @property
    def filters(self) -> Filters:
        """Only those that the sheet lists apply, so none works unseen."""
        listed, unset = {*self.sheet.filters, "league", "season", "playoffs", "model"}, Filters()
        return Filters(
            **{k: v if k in listed else getattr(unset, k) for k, v in vars(self.all_filters).items()}
        )

    @property
    def all_filters(self) -> Filters:
        return self.session.filters(self.own)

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
        yield Bar("status")
        yield Bar("keys")

    def on_mount(self) -> None:
        if self.memory:
            given = {name: value for name, value in self.session.given.items() if name not in SHARED_FILTERS}
            self.own = self.starting_filters(self.session.seasons) | self.session.recall(self.memory) | given
        self.session.changed.subscribe(self, lambda _: self.reload())
        self.session.work.advanced.subscribe(self, lambda _: self.show_progress())

    def on_screen_resume(self) -> None:
        if self._loaded_for != (self.tab, self.filters):
            self.reload()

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
            self.session.remember(f"filters.{self.memory}", self.session.recall(self.memory) | lasting)
        self.grid.row = 0
        self.reload()

    def reload(self) -> None:
        """Now if it is in sight, and otherwise when it next is."""
        self._loaded_for = None
        if self.is_current and self.is_mounted:
            self._loaded_for = self.tab, self.filters
            self.show_bars()
            self.app.in_background(self, self._load)

    async def _load(self) -> None:
        sheet, filters, session = self.sheet, self.filters, self.session
        try:
            standing, contents, error = await session.ask(self._query, sheet, filters)
        except DatabaseError as failure:
            standing, contents, error = Standing(), Contents(), failure
        message = sheet.empty if contents.frame.empty else ""
        timed = any(entry.games_with_ice_time for entry in standing.entries)
        if not session.seasons:
            message = "Reading games…" if session.work.engine.jobs else _NO_GAMES
        elif sheet.needs_ice_time and standing.entries and not timed:
            message = NO_ICE_TIME
        elif isinstance(error, NotFitted):
            message = session.work.need(
                [one for one in standing.entries if str(one.key) == error.season], error.step
            )
        elif error:
            message = self.app.explain(error)
        self.standing, self.contents = standing, contents
        await self._show(sheet, contents, message)

    def _query(self, sheet: Sheet, filters: Filters) -> tuple[Standing, Contents, Exception | None]:
        library, standing, contents = self.session.library, Standing(), Contents()
        try:
            steps = [filters.model] * ("model" in sheet.filters) + list(sheet.needs)
            standing = standing_of(library, filters, steps)
            contents.card = card = sheet.card(library, filters) if sheet.card else None
            contents = load_sheet(sheet, library, filters)
            contents.card = card
        except sqlite3.Error:
            raise  # it is put into words where the database was opened
        except Exception as error:
            return standing, contents, error
        return standing, contents, None

    async def _show(self, sheet: Sheet, contents: Contents, message: str) -> None:
        if sheet is not self._shown:
            self.grid.reset((sheet.sort, True) if sheet.sort else None)
        self._shown, self._side_for = sheet, None
        marks = watched_rows(contents.frame, self.session.preferences.get("watched", []))
        self.grid.show(contents.frame, contents.columns, contents.term, contents.shades, marks)
        self.put("#card", contents.card)
        self.put("#message", Text(printable_lines(message)) if message else None)
        self.set_class(bool(message), "empty")
        self.set_class(isinstance(contents.card, Group), "with-card")
        self.set_class(bool(sheet.side and not message), "with-side")
        self.set_class(bool(sheet.plot and not message), "with-plot")
        self.show_bars()
        if (paint := sheet.plot) and not message:
            await self.draw(lambda plot: paint(plot, contents.frame))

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
        names, width, standing = list(MAIN_SCREENS), self.size.width, self.standing
        labels = [f"{digit} {title}" for digit, title in enumerate(MAIN_SCREENS.values(), 1)]
        active = names.index(self.app.main_screen) if self.app.main_screen in names else None
        badge = Text("SIMULATED", "bold reverse") if standing.simulated or self.session.demo else None
        self.query_one("#menu", Bar).show(
            tabs(labels, [f"app.show('{name}')" for name in names], active, width), badge
        )

        rows, total = len(self.contents.frame), self.contents.total
        count = Text(f"{rows:,} of {total:,}" if total else "")
        self.query_one("#filters", Bar).show(
            describe_filters(self.filters, self.sheet.filters, standing.season), count
        )

        titles = [sheet.title for sheet in self.sheets]
        strip = tabs(titles, [f"turn_to({index})" for index in range(len(titles))], self.tab, width)
        self.query_one("#tabs", Bar).show(strip)
        if self.is_active and self._keys_for != (self.tab, self.focused):
            self._keys_for = self.tab, self.focused
            self.query_one("#keys", Bar).show(*key_hints(self))
        self.show_progress()

    def show_progress(self) -> None:
        """The status bar: warnings first, then what the cursor's column means."""
        work, standing, column = self.session.work, self.standing, self.grid.column_name
        about = self.contents.term(column) if column and self.grid.column else None
        hint = (
            f"{about.heading}: {about.meaning}"
            if about and about.meaning
            else self.contents.notice or self.sheet.note
        )
        parts = [
            Text(standing.warning, "bold reverse"),
            Text(standing.coverage, "bold"),
            Text(printable_lines(hint)),
        ]
        left = Text(" · ").join(part for part in parts if part)
        self.query_one("#status", Bar).show(left, progress_text(work.progress, work.seconds_left))

    def on_grid_moved(self) -> None:
        self.show_progress()
        place = self.grid.row, self.grid.order
        if self.has_class("wide", "with-side") and place != self._side_for:
            self._side_for = place
            self.app.in_background(self, self._load_side)

    async def _load_side(self) -> None:
        side, row = self.sheet.side, self.grid.current
        if side and row is not None and self.sheet is self._shown:
            try:
                content = await self.session.ask(side, self.session.library, self.filters, row)
            except Exception as error:
                content = Text(printable_lines(self.app.explain(error)))
            self.query_one("#side", Static).update(content)

    async def on_grid_selected(self) -> None:
        await self.app.run_action("open", self)

    def action_open(self) -> None:
        row, column = self.grid.current, self.grid.column_name
        if row is not None and column and self._shown and (link := self._shown.link(row, column)):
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
