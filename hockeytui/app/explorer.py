"""A screen with a tab for each part of a question. It loads what its filters ask for, off the event loop."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, TypeVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.events import ScreenResume
from textual.screen import Screen
from textual.widgets import Input

from hockeytui.analysis.ratings.stored_ratings import whole_season_notices
from hockeytui.app import screen_filters
from hockeytui.app.contents import Contents, load_contents
from hockeytui.app.data_status import DataStatus, describe_filters
from hockeytui.app.dialogs.export_form import export_form, page_form
from hockeytui.app.dialogs.filter_form import filter_form
from hockeytui.app.dialogs.picker import Picker
from hockeytui.app.explorer_keys import FILTER_KEYS, FILTER_OF_ACTION, ROW_KEYS, VIEW_KEYS
from hockeytui.app.guarded_app import awaits_a_query
from hockeytui.app.layout import ScreenLayout
from hockeytui.app.row_actions import copy_row, mark_or_compare, matchup_of, toggle_watch
from hockeytui.app.screen_filters import ScreenFilters
from hockeytui.app.session import Session
from hockeytui.app.shell import Shell
from hockeytui.app.widgets.bars import key_hints, menu, tabs
from hockeytui.app.widgets.grid import Grid
from hockeytui.core.brief import Brief
from hockeytui.core.errors import QueryError
from hockeytui.core.filters import FILTERS, SEASON_FILTERS, Filters
from hockeytui.core.subjects import Subject
from hockeytui.engine.jobs import FitJob
from hockeytui.questions.links import Link, link_of_cell, subject_of, trade_link
from hockeytui.questions.part import Part
from hockeytui.questions.question import Question
from store.db.catalogue import SeasonEntry
from store.errors import DatabaseError

_DATES_IGNORED = "Ratings and forecasts ignore From, To and Last games; they follow As of (f)."
# A quick answer is drawn once, without a frame that says "loading…" before it.
_SECONDS_TO_AWAIT_A_CARD = 0.25
_SECONDS_TO_AWAIT_ROWS = 0.08

Choice = TypeVar("Choice")


class Explorer(Screen[None]):
    AUTO_FOCUS = "Grid"
    BINDINGS: ClassVar[list[BindingType]] = [*VIEW_KEYS, *FILTER_KEYS, *ROW_KEYS]
    # The keys of these actions wait for rows that are still loading, as the table's own keys do.
    ROW_ACTIONS: ClassVar[tuple[str, ...]] = ("watch", "compare", "copy", "export", "matchup", "trade")
    NEVER_CLEARED: ClassVar[tuple[str, ...]] = ("season", "model", "strength", "basis", "salaries", "market")
    app: Shell

    def __init__(
        self,
        parts: Sequence[Part],
        memory: str = "",
        own: Mapping[str, Any] | None = None,
        question: type[Question[Any]] = Question,
        about: Any = None,
    ) -> None:
        """See `ScreenFilters` for `memory` and `own`."""
        super().__init__()
        self.parts = parts
        self.question = question
        self.about = about
        self.tab = 0
        self.link: Link | None = None  # the one that opened it, if it is a card
        self.words = ""  # the search, on a tab whose query has none
        self.chosen = ScreenFilters(parts, memory, own or {})
        self.view = ScreenLayout(self, parts[0])
        self.grid = self.view.grid
        self._outdated = True
        self._has_loaded = False
        self._footer_is_for: object = None
        self._first_load: asyncio.Task[Contents] | None = None
        self._is_new = True
        self._was_tall = True  # when it last loaded

    @property
    def session(self) -> Session:
        return self.app.session

    @property
    def part(self) -> Part:
        return self.parts[self.tab]

    @property
    def contents(self) -> Contents:
        return self.view.contents

    @property
    def status(self) -> DataStatus:
        return self.contents.status

    @property
    def listed_filters(self) -> tuple[str, ...]:
        return self.question.filters_of(self.part)

    @property
    def all_filters(self) -> Filters:
        return self.session.filters(self.chosen.on(self.part))

    @property
    def filters(self) -> Filters:
        """Only those that the tab lists apply, so none works unseen."""
        chosen = self.all_filters
        return Filters(
            **{name: getattr(chosen, name) for name in {*self.listed_filters, *SEASON_FILTERS, "model"}}
        )

    def asked(self, about: Any = None) -> Any:
        """The question as it stands, or about something else. Ask it only on the query thread."""
        return self.question(self.session.library, self.filters, self.about if about is None else about)

    def ask_about(self, about: Any) -> None:
        self.about = about
        self.reload()

    @property
    def is_behind(self) -> bool:
        """Whether the rows in sight are not yet those that were asked for."""
        return not (
            self._has_loaded and self.contents.part is self.part and self.contents.filters == self.filters
        )

    @property
    def hint(self) -> str:
        """Ratings ignore the dates, also on a tab that does not list them."""
        hint = self.contents.notice or self.contents.part.hint or self.contents.part.note
        is_rated = "ratings" in (*self.question.NEEDS, *self.part.needs)
        return f"{_DATES_IGNORED} {hint}" if is_rated and whole_season_notices(self.all_filters) else hint

    def starting_filters(self) -> dict[str, Any]:
        """Those that depend on the database, until the user changes them."""
        return {}

    def awaits_rows(self, key: str) -> bool:
        active = self.active_bindings.get(key) if self.is_behind else None
        return active is not None and (active.node is self.grid or active.binding.action in self.ROW_ACTIONS)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if any(action in part.actions for part in self.parts):
            return action in self.part.actions
        if action == "write_page":
            return self.question.has_a_page()
        if action == "search":
            return self.part.shown != ()
        needed = parameters[0] if action == "cycle" else FILTER_OF_ACTION.get(action)
        return needed is None or needed in self.listed_filters

    # Loading and showing.

    def compose(self) -> ComposeResult:
        return self.view.compose()

    async def on_compose(self) -> None:
        """It runs before the widgets are made."""
        self.chosen.own |= self.starting_filters()
        self.chosen.recall(self.session)
        self.session.changed.subscribe(self, lambda _: self._on_new_data())
        self.session.work.advanced.subscribe(self, lambda _: self.show_progress())
        if self.link:
            self._outdated = False
            self._first_load = asyncio.create_task(self._ask_for_contents())
            await asyncio.wait([self._first_load], timeout=_SECONDS_TO_AWAIT_A_CARD)
            if self._first_load.done() and not self._first_load.exception():
                self.view.arrange_for(self._first_load.result())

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
            self.view.follow_cursor()

    def _on_new_data(self) -> None:
        self._first_load = None  # it may have read the old
        self.reload()

    def on_descendant_focus(self) -> None:
        self.show_bars()

    def on_resize(self) -> None:
        self.view.fit_the_terminal()
        if self.view.is_tall and not self._was_tall:
            self.reload()
        self.show_bars()

    def _compositor_refresh(self) -> None:
        """Textual has no public hook for this. With the form's own drawing, it halves a slow key's time."""
        super()._compositor_refresh()
        if not self.is_active:
            # Under a form, Textual would draw the whole terminal again at each message that this screen gets.
            self._repaint_required = False

    def reload(self) -> None:
        """Now if it is in sight, and otherwise when it next is."""
        self._outdated = not (self.is_current and self.is_mounted)
        if self._outdated:
            return
        if self._has_loaded and self.contents.part is self.part:
            self.set_timer(_SECONDS_TO_AWAIT_ROWS, self.show_bars)
        else:
            self.show_bars()
        self.app.in_background(self, self._load)

    def _narrow_or_reload(self) -> None:
        """Filter the rows at hand, if that will do: the query thread may be busy with a new fit."""
        contents = self.contents.narrowed(self.filters)
        if contents is not None and contents.part is self.part:
            self.view.show_other_rows(contents)
            self.show_bars()
        else:
            self.reload()

    async def _ask_for_contents(self) -> Contents:
        part = self.part
        asked = self.asked()
        self._was_tall = self.view.is_tall
        try:
            return await self.session.ask(load_contents, part, asked, self._was_tall)
        except DatabaseError as error:
            return Contents(part, asked.filters, error=error)

    async def _load(self) -> None:
        loading = self._first_load or self._ask_for_contents()
        self._first_load = None
        contents = await loading
        if not self.has_its_widgets:
            return
        self._has_loaded = True
        if contents.has_passes is not None:
            self.session.has_passes = contents.has_passes
        self.show_contents(contents.searched(self.words))
        self.show_bars()
        if self.is_behind:  # the filters were changed meanwhile
            self._narrow_or_reload()

    def show_contents(self, contents: Contents) -> None:
        self.view.show(contents)

    @property
    def has_its_widgets(self) -> bool:
        """A card that is closed loses them some time before its queries and timers are stopped."""
        return self.is_mounted and (self.link is None or self in self.app.screen_stack)

    def show_progress(self) -> None:
        if self.has_its_widgets:
            self.view.show_status(self.hint)

    def show_bars(self) -> None:
        if not self.has_its_widgets:
            return
        width = self.app.size.width
        screens = menu(self.app.main_screen, width)
        badge = self.status.badge(width - screens.cell_len - 2, self.session.demo)
        self.view.bar("menu").show(screens, Text(badge, "bold reverse"))
        named = tuple(
            name for name in self.listed_filters if name != "model" or self.contents.depends_on_model
        )
        self.view.bar("filters").show(
            describe_filters(self.filters, named, self.status.season, self.words),
            Text("loading…", "bold reverse") if self.is_behind else Text(self.contents.row_count),
        )
        views = {f"turn_to({tab})": self.parts[tab].title for tab in self.offered_tabs}
        self.view.bar("tabs").show(tabs(views, self.offered_tabs.index(self.tab), width))
        if self.is_active and self.focused is self.grid and self._footer_is_for != (self.tab, width):
            self._footer_is_for = (self.tab, width)
            self.view.bar("keys").show(*key_hints(self))
        self.show_progress()

    def on_grid_scrolled(self, event: Grid.Scrolled) -> None:
        self.view.scroll_figure(event.lines, event.pages)

    def on_grid_moved(self) -> None:
        if self.grid.row == 1 and "game_id" in self.contents.frame:  # one is likely to be opened
            self.app.in_background(self, self.prepare_games)
        self.show_progress()
        self.view.show_guide()
        self.view.follow_cursor()

    async def prepare_games(self) -> None:
        from hockeytui.analysis.games.preparation import prepare_games  # the first table need not wait for it

        await self.session.ask(prepare_games, self.session.library, self.contents.filters)

    # Tabs and the search.

    @property
    def offered_tabs(self) -> list[int]:
        """Those that this feed can fill, and the one in sight."""
        has_passes = self.session.has_passes
        return [tab for tab, part in enumerate(self.parts) if part.suits(has_passes) or tab == self.tab]

    def action_turn(self, step: int) -> None:
        offered = self.offered_tabs
        self.action_turn_to(offered[(offered.index(self.tab) + step) % len(offered)])

    def action_turn_to(self, tab: int) -> None:
        if self.is_mounted:
            self.set_focus(self.grid)
        self.tab = tab
        self.words = ""
        self.reload()

    def action_back(self) -> None:
        if self.focused is not self.grid or self.searched_for:
            self.set_focus(self.grid)
            self.search("")
        elif self.app.shows_a_card:
            self.app.pop_screen()

    @property
    def searched_for(self) -> str:
        return self.filters.search or self.words

    def search(self, words: str) -> None:
        if "search" in self.listed_filters:
            self.change(search=words or None)
            return
        self.words = words
        self.grid.row = 0
        if not self.is_behind:
            self.view.show_other_rows(self.contents.searched(words))
            self.show_bars()

    def action_search(self) -> None:
        box = self.query_one("#search", Input)
        box.display = True
        box.value = self.searched_for
        self.set_focus(box)

    def on_input_changed(self, event: Input.Changed) -> None:
        words = event.value.strip()
        if event.input.display and words != self.searched_for:
            self.search(words)

    def action_leave_search(self) -> None:
        self.set_focus(self.grid)

    def on_input_submitted(self) -> None:
        self.action_leave_search()

    def on_input_blurred(self, event: Input.Blurred) -> None:
        if self.focused is self.grid:
            event.input.display = False

    # Filters.

    def change(self, **changes: Any) -> None:
        """Set filters, and show the result from its top."""
        self.chosen.change(self.session, self.part, changes)
        self.grid.row = 0
        self._narrow_or_reload()

    def action_edit_filters(self) -> None:
        self.app.push_screen(
            filter_form(self.filters, self.listed_filters, self.change, lambda: self.status.teams)
        )

    def action_clear_filters(self) -> None:
        self.search("")
        self.change(
            **{name: FILTERS[name].default for name in self.listed_filters if name not in self.NEVER_CLEARED}
        )

    def action_toggle_watched(self) -> None:
        self.change(watched=not self.filters.watched)

    def choices(self, name: str) -> Sequence[str]:
        return FILTERS[name].choices

    def action_cycle(self, name: str) -> None:
        self.change(**{name: screen_filters.following(self.choices(name), getattr(self.filters, name))})

    def action_minutes(self, direction: int) -> None:
        self.change(min_toi=screen_filters.next_minutes(self.filters.min_toi, direction))

    def choose(self, title: str, options: Mapping[str, Choice], then: Callable[[Choice], object]) -> None:
        """Let the user pick one of the `options` by its label."""

        def chosen(label: str | None) -> None:
            if label is not None:
                then(options[label])

        self.app.push_screen(Picker(title, list(options)), chosen)

    def _pick(self, title: str, options: screen_filters.PickerOptions) -> None:
        self.choose(title, options, lambda filters: self.change(**filters))

    def action_pick_season(self) -> None:
        self._pick("Season (pool several with f)", screen_filters.season_options(self.session.seasons))

    def action_pick_model(self) -> None:
        self._pick("Model", screen_filters.model_options())

    @awaits_a_query
    async def action_pick_team(self) -> None:
        self._pick(
            "Team", await self.session.ask(screen_filters.team_options, self.session.library, self.filters)
        )

    # The row under the cursor.

    @property
    def link_at_cursor(self) -> Link | None:
        """A cell that names a player or a team opens him or it. The first column stands for the row."""
        row = self.grid.current
        column = self.grid.column_name
        if row is None or column is None:
            return None
        of_cell = link_of_cell(row, column, self.status.teams)
        if of_cell and self.grid.column > 0:
            return of_cell
        return self.contents.part.link(self.contents.asked, row, column) or of_cell

    async def on_grid_selected(self) -> None:
        await self.app.run_action("open", self)

    def action_open(self) -> None:
        if link := self.link_at_cursor:
            self.app.open_link(link)

    def subject(self) -> Subject:
        """Whom `w` and `c` are about."""
        if subject := self.about if isinstance(self.about, Subject) else subject_of(self.grid.current):
            return subject
        raise QueryError("Put the cursor on a player or a pair first.")

    def team_in_sight(self) -> str | None:
        link = self.link_at_cursor
        return link.about if link and link.question == "team" else self.filters.team

    def matchup_link(self) -> Link:
        return matchup_of(self.grid.current, self.team_in_sight(), self.status.teams)

    def trade_link(self) -> Link:
        """For the team in sight, and the player whose card this is or whom the cursor is on."""
        subject = self.about if self.question.NAME == "player" else subject_of(self.grid.current)
        return trade_link(self.team_in_sight(), subject.ids[0] if subject and len(subject.ids) == 1 else None)

    def action_matchup(self) -> None:
        self.app.open_link(self.matchup_link())

    def action_trade(self) -> None:
        self.app.open_link(self.trade_link())

    def action_watch(self) -> None:
        subject = self.subject()
        if self.status.entries:
            toggle_watch(self.app, self.status.entries[-1].key.league, subject)

    def action_compare(self) -> None:
        mark_or_compare(self.app, self.subject())

    async def action_copy(self) -> None:
        await copy_row(self.app, self.grid)

    # The whole view.

    def action_export(self) -> None:
        if self.grid.current is None:
            raise QueryError("This view is empty, so there is nothing to export.")
        self.app.push_screen(export_form(self.session, self.part, self.asked(), self.grid.sorted_frame()))

    def brief(self, asked: Question[Any]) -> Brief:
        """It runs on the query thread."""
        return asked.brief()

    @awaits_a_query
    async def action_write_page(self) -> None:
        from hockeytui.reports.brief_page import with_data_caveats  # the reports are slow to load

        asked = self.asked()
        brief = await self.session.ask(
            lambda: with_data_caveats(self.brief(asked), asked.library, asked.filters)
        )
        self.app.push_screen(page_form(self.session, brief))

    def playable_seasons(self) -> list[SeasonEntry]:
        if entries := [entry for entry in self.status.entries if entry.games_with_plays]:
            return entries
        raise QueryError("There are no games to fit. Press 7 to download or import some.")

    def fit(self, steps: list[str], changes: dict[str, str] | None = None, force: bool = False) -> None:
        jobs = [FitJob(entry.id, tuple(steps), changes or {}, force) for entry in self.playable_seasons()]
        self.session.work.start(*jobs)
        self.reload()

    def action_fit_missing(self) -> None:
        if self.app.demo_is_unfinished:
            self.session.work.finish_demo()
        elif steps := self.status.missing + self.status.stale:
            self.fit(steps)
        else:
            self.app.tell("Everything in this view is up to date. Screen 4 can fit it again.")
