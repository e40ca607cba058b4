"""What every screen of tables builds on. It adds the keys that watch, compare, fit, copy and export."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Any, ClassVar

from textual.binding import BindingType

from hockeytui.app.clipboard import copy_text
from hockeytui.app.dialogs.export_form import export_form
from hockeytui.app.filtering_screen import FilteringScreen
from hockeytui.app.guarded_app import awaits_a_query
from hockeytui.app.links import CompareLink, MatchupLink, PlayerLink, TeamLink, TradeLink, subject_of, text_in
from hockeytui.app.navigation import key
from hockeytui.app.sheet import Sheet
from hockeytui.core.brief import Brief
from hockeytui.core.errors import QueryError
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.subjects import Subject
from hockeytui.core.team_lists import split_teams
from hockeytui.engine.jobs import FitJob
from store.db.catalogue import SeasonEntry


class Explorer(FilteringScreen):
    ROW_ACTIONS: ClassVar[tuple[str, ...]] = ("watch", "compare", "copy", "export", "matchup", "trade")
    BINDINGS: ClassVar[list[BindingType]] = [
        key("w", "watch", "Add to the watch list, or take off it"),
        key("c", "compare", "Mark for comparison; on a second row, compare the two"),
        key("r", "fit_missing", "Fit what this view lacks, or shows out of date"),
        key("y", "copy", "Copy this row"),
        key("e", "export", "Export this view, filters and all", "export"),
        key("E", "write_page", "Write this as a page to print, for the coach", "page"),
        key("M", "matchup", "A match-up: prepare for a game to come", "match-up"),
        key("T", "trade", "A trade: what each side would gain", "trade"),
    ]

    def __init__(
        self,
        sheets: Sequence[Sheet],
        memory: str = "",
        own: dict[str, Any] | None = None,
        brief: Callable[[Library, Filters], Brief] | None = None,
    ) -> None:
        """With a `brief`, the screen can be written as a page to print."""
        super().__init__(sheets, memory, own)
        self.brief = brief

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "write_page":
            return self.brief is not None
        return super().check_action(action, parameters)

    def on_grid_moved(self) -> None:
        """Whoever moves down a list of games is likely to open one."""
        if self.grid.row == 1 and "game_id" in self.contents.frame:
            self.app.in_background(self, self.prepare_games)

    async def prepare_games(self) -> None:
        from hockeytui.analysis.games.preparation import prepare_games  # the first table need not wait for it

        await self.session.ask(prepare_games, self.session.library, self.contents.filters)

    def _team_in_sight(self) -> str | None:
        for link in (self.link, self.link_at_cursor):
            if isinstance(link, TeamLink):
                return link.team
        return self.filters.team

    def matchup_link(self) -> MatchupLink:
        """Of the game under the cursor, or else with the team in sight, or the row's, at home."""
        row = self.grid.current
        if home := text_in(row, "home"):
            return MatchupLink(text_in(row, "away"), home)
        team = self._team_in_sight()
        if not team and (cell := text_in(row, "team")):
            team = split_teams(cell, self.status.teams)[-1]  # a traded player's latest
        opponent = text_in(row, "opponent") if text_in(row, "game_id") else None
        is_visitor = text_in(row, "venue") == "away"
        return MatchupLink(team, opponent) if opponent and is_visitor else MatchupLink(opponent, team)

    def trade_link(self) -> TradeLink:
        """For the team in sight, and the player whose card this is or whom the cursor is on."""
        subject = self.link.subject if isinstance(self.link, PlayerLink) else subject_of(self.grid.current)
        player_id = subject.ids[0] if subject and len(subject.ids) == 1 else None
        return TradeLink(self._team_in_sight(), player_id)

    def action_matchup(self) -> None:
        self.app.open_link(self.matchup_link())

    def action_trade(self) -> None:
        self.app.open_link(self.trade_link())

    @awaits_a_query
    async def action_write_page(self) -> None:
        from hockeytui.app.dialogs.page_form import page_form  # the reports are slow to load
        from hockeytui.reports.brief_page import with_data_caveats

        if self.brief:
            library = self.session.library
            brief = await self.session.ask(self.brief, library, self.filters)
            brief = await self.session.ask(with_data_caveats, brief, library, self.filters)
            self.app.push_screen(page_form(self.session, brief))

    def subject(self) -> Subject:
        """Whom `w` and `c` are about."""
        if subject := subject_of(self.grid.current):
            return subject
        raise QueryError("Put the cursor on a player or a pair first.")

    def action_watch(self) -> None:
        subject = self.subject()
        if not self.status.entries:
            return
        memory = self.session.memory
        item = [self.status.entries[-1].key.league, *sorted(subject.ids)]
        wanted = item not in memory.watched
        self.app.tell("Watching. W shows the list." if wanted else "Taken off the watch list.")
        saved = memory.watch(item, wanted)

        async def show_when_saved() -> None:
            await asyncio.shield(saved)
            self.session.changed.publish(None)

        self.app.in_background(self.app, show_when_saved)

    def action_compare(self) -> None:
        subject = self.subject()
        marked = self.session.marked
        if len(subject.ids) > 2:
            raise QueryError("Players and pairs can be compared. Choose one of those.")
        if marked and marked != subject and len(marked.ids) == len(subject.ids):
            self.session.marked = None
            self.app.open_link(CompareLink(marked, subject))
        else:
            self.session.marked = subject
            kind = "pair" if len(subject.ids) == 2 else "player"
            self.app.tell(f"Marked. Press c on another {kind} to compare.")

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

    async def action_copy(self) -> None:
        if self.grid.current is not None:
            headings = [about.heading for about in self.grid.columns.values()]
            rows = headings, self.grid.cells(self.grid.row)
            text = "\n".join("\t".join(row) for row in rows)
            self.app.tell(await copy_text(self.app, text, "this row and its headings"))

    def action_export(self) -> None:
        if self.grid.current is None:
            raise QueryError("This view is empty, so there is nothing to export.")
        self.app.push_screen(export_form(self))
