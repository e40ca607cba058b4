"""The form for a match-up's options."""

from collections.abc import Callable, Iterable

from hockeytui.analysis.lineups.matchup_request import MatchupRequest, TeamRequest, named_matchup
from hockeytui.app.dialogs.form import Field, Form, Handler
from hockeytui.app.dialogs.lineup_form import listed_in
from hockeytui.core.season_view import SeasonView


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
