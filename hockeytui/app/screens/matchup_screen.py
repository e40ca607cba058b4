"""A game to come: two teams, and what the user knows of them."""

from dataclasses import replace
from typing import Any, ClassVar

from textual.binding import BindingType

from hockeytui.analysis.lineups.matchup import Matchup, build_matchup
from hockeytui.analysis.lineups.matchup_request import MatchupRequest, TeamRequest, with_teams
from hockeytui.analysis.lineups.request import toggled
from hockeytui.app.dialogs.matchup_form import matchup_form, request_of
from hockeytui.app.dialogs.picker import Picker
from hockeytui.app.explorer import Explorer
from hockeytui.app.guarded_app import awaits_a_query
from hockeytui.app.links import GoalieLink, MatchupLink, PlayerLink, text_in
from hockeytui.app.matchup_sheets import MatchupSheets
from hockeytui.app.navigation import key
from hockeytui.core.errors import QueryError
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library


class MatchupScreen(Explorer):
    ROW_ACTIONS = (*Explorer.ROW_ACTIONS, "toggle_injured", "next_goalie")
    BINDINGS: ClassVar[list[BindingType]] = [
        key("A", "pick_side('away')", "Choose the visiting team", "away"),
        key("H", "pick_side('home')", "Choose the home team", "home"),
        key("i", "toggle_injured", "Mark this player injured, or fit again", "injured"),
        key("n", "next_goalie", "Put this goalie in net, or this team's next one", "goalie"),
        key("o", "options", "Match-up options: teams, injuries, returns, goalies and rest", "options"),
        key("v", "swap_venue", "Swap the home team and the visitor"),
    ]

    def __init__(self, link: MatchupLink) -> None:
        self.request = MatchupRequest(TeamRequest(link.away or ""), TeamRequest(link.home or ""))
        sheets = MatchupSheets(self._matchup)
        super().__init__(sheets.sheets(), brief=sheets.brief)

    def _matchup(self, library: Library, filters: Filters, request: MatchupRequest | None = None) -> Matchup:
        asked = with_teams(library.view(filters), request or self.request)
        return library.cached(filters, ("matchup", asked), lambda: build_matchup(library, filters, asked))

    async def _shown(self) -> Matchup:
        return await self.session.ask(self._matchup, self.session.library, self.filters)

    async def _shown_request(self) -> MatchupRequest:
        """With both teams settled."""
        library = self.session.library
        return await self.session.ask(lambda: with_teams(library.view(self.filters), self.request))

    async def _ask_for(self, request: MatchupRequest) -> None:
        """A request that cannot be met raises its error, and changes nothing."""
        await self.session.ask(self._matchup, self.session.library, self.filters, request)
        self.request = request
        self.reload()

    def change(self, **changes: Any) -> None:
        if changes.keys() & {"season", "league", "playoffs"}:  # other players
            self.request = MatchupRequest(*(TeamRequest(one.team) for one in self.request))
        super().change(**changes)

    @awaits_a_query
    async def action_pick_side(self, venue: str) -> None:
        view = await self.session.ask(self.session.library.view, self.filters)
        teams = sorted(set(view.season.game_teams.ravel()))  # those that have played
        shown = await self._shown_request()

        def chosen(team: str | None) -> None:
            if team is None:
                return
            other = shown.home if venue == "away" else shown.away
            self.request = (
                shown.reversed() if team == other.team else shown._replace(**{venue: TeamRequest(team)})
            )
            self.reload()

        self.app.push_screen(Picker("Visiting team" if venue == "away" else "Home team", teams), chosen)

    @awaits_a_query
    async def action_swap_venue(self) -> None:
        await self._ask_for((await self._shown_request()).reversed())

    def _player_at_cursor(self) -> str | None:
        link = self.link_at_cursor
        if isinstance(link, GoalieLink):
            return link.player_id
        return link.subject.ids[0] if isinstance(link, PlayerLink) else None

    @awaits_a_query
    async def action_toggle_injured(self) -> None:
        player = self._player_at_cursor()
        row = self.grid.current
        if player is None or row is None:
            raise QueryError("Move the cursor onto a player's name first, under Lines, Goalies or Rosters.")
        is_goalie = isinstance(self.link_at_cursor, GoalieLink)
        availability = "" if is_goalie else text_in(row, "availability") or ""
        shown = await self._shown_request()
        ours = shown.of(row["team"])
        injured, added = toggled(player, availability, ours.injured, ours.added)
        goalie = None if ours.goalie in injured else ours.goalie
        await self._ask_for(shown.changed(replace(ours, injured=injured, added=added, goalie=goalie)))

    @awaits_a_query
    async def action_next_goalie(self) -> None:
        team = text_in(self.grid.current, "team")
        if team is None:
            raise QueryError("Move the cursor onto one of the team's rows first.")
        link = self.link_at_cursor
        if isinstance(link, GoalieLink):
            goalie = link.player_id
        else:
            sheet = next(side.sheet for side in (await self._shown()).sides if side.sheet.team == team)
            goalie = sheet.next_goalie()
        shown = await self._shown_request()
        ours = shown.of(team)
        injured = tuple(player for player in ours.injured if player != goalie)
        await self._ask_for(shown.changed(replace(ours, goalie=goalie, injured=injured)))

    @awaits_a_query
    async def action_options(self) -> None:
        view = await self.session.ask(self.session.library.view, self.filters)

        async def submit(values: dict[str, str]) -> None:
            await self._ask_for(await self.session.ask(request_of, view, values))

        self.app.push_screen(matchup_form(view, await self._shown_request(), submit))


def create(link: MatchupLink) -> Explorer:
    return MatchupScreen(link)
