"""The keys of a match-up's screen, by which the user says what is known of the two teams."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, ClassVar

from textual.binding import BindingType

from hockeytui.analysis.lineups.matchup import Matchup
from hockeytui.analysis.lineups.matchup_request import MatchupRequest, TeamRequest, named_matchup
from hockeytui.analysis.lineups.request import toggled
from hockeytui.app.dialogs.form import Field, Form, Handler, listed_in
from hockeytui.app.dialogs.picker import Picker
from hockeytui.app.explorer import Explorer
from hockeytui.app.guarded_app import awaits_a_query
from hockeytui.app.navigation import key
from hockeytui.core.errors import QueryError
from hockeytui.core.season_view import SeasonView
from hockeytui.questions.links import text_in
from hockeytui.questions.matchup_question import MatchupQuestion


def matchup_form(view: SeasonView, request: MatchupRequest, submit: Handler) -> Form:
    players = view.players.set_index("player_id")

    def typed(team: str, player: str) -> str:
        prefix = "" if players["latest_team"][player] == team else f"{team}:"
        return prefix + players["label"][player]

    def names(ids: Callable[[TeamRequest], Iterable[str | None]]) -> str:
        return ", ".join(typed(one.team, player) for one in request for player in ids(one) if player)

    tired = ", ".join(one.team for one in request if one.tired)
    fields = [
        Field("away", "Visitor", request.away.team),
        Field("home", "Home", request.home.team),
        Field(
            "injured",
            "Injured",
            names(lambda one: one.injured),
            hint="Of either team, with commas between them.",
        ),
        Field(
            "added",
            "Add",
            names(lambda one: one.added),
            hint="Skaters who are back; TEAM:NAME for a new one.",
        ),
        Field(
            "goalies",
            "Goalies",
            names(lambda one: [one.goalie]),
            hint="Who starts. Empty means the usual one.",
        ),
        Field("tired", "Tired", tired, hint="The teams that played the day before."),
    ]
    return Form("Match-up", fields, submit)


def request_of(view: SeasonView, values: dict[str, str]) -> MatchupRequest:
    """What the filled form asks for."""
    lists = {name: listed_in(values[name]) for name in ("injured", "added", "goalies", "tired")}
    return named_matchup(view, values["away"], values["home"], **lists)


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

    about: MatchupRequest

    async def _shown_request(self) -> MatchupRequest:
        asked: MatchupQuestion = self.asked()
        return await self.session.ask(lambda: asked.request)

    async def _built(self, request: MatchupRequest) -> Matchup:
        asked: MatchupQuestion = self.asked(request)
        return await self.session.ask(lambda: asked.matchup)

    async def _ask_for(self, request: MatchupRequest) -> None:
        """A request that cannot be met raises its error, and changes nothing."""
        await self._built(request)
        self.ask_about(request)

    def change(self, **changes: Any) -> None:
        if changes.keys() & {"season", "league", "playoffs"}:  # other players
            self.about = MatchupRequest(*(TeamRequest(one.team) for one in self.about))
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
            self.ask_about(
                shown.reversed() if team == other.team else shown._replace(**{venue: TeamRequest(team)})
            )

        self.app.push_screen(Picker("Visiting team" if venue == "away" else "Home team", teams), chosen)

    @awaits_a_query
    async def action_swap_venue(self) -> None:
        await self._ask_for((await self._shown_request()).reversed())

    @awaits_a_query
    async def action_toggle_injured(self) -> None:
        link = self.link_at_cursor
        row = self.grid.current
        if link is None or link.question not in ("player", "goalie") or row is None:
            raise QueryError("Move the cursor onto a player's name first, under Lines, Goalies or Rosters.")
        [player] = link.about.ids
        availability = "" if link.question == "goalie" else text_in(row, "availability") or ""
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
        if link and link.question == "goalie":
            [goalie] = link.about.ids
        else:
            matchup = await self._built(self.about)
            goalie = next(side.sheet for side in matchup.sides if side.sheet.team == team).next_goalie()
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
