"""What a match-up is asked for."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from hockeytui.analysis.lines.roster import team_code
from hockeytui.analysis.lineups.request import find_among
from hockeytui.core.errors import QueryError
from hockeytui.core.season_view import SeasonView


@dataclass(frozen=True)
class TeamRequest:
    """What is known of a team that its last games do not show. Players are ids."""

    team: str
    injured: tuple[str, ...] = ()  # skaters or goalies
    added: tuple[str, ...] = ()  # skaters who are back, or new
    goalie: str | None = None
    tired: bool = False  # it played the day before


class MatchupRequest(NamedTuple):
    away: TeamRequest
    home: TeamRequest

    def of(self, team: str) -> TeamRequest:
        return self.home if team == self.home.team else self.away

    def changed(self, request: TeamRequest) -> "MatchupRequest":
        return self._replace(home=request) if request.team == self.home.team else self._replace(away=request)

    def reversed(self) -> "MatchupRequest":
        return MatchupRequest(self.home, self.away)


def with_teams(view: SeasonView, request: MatchupRequest) -> MatchupRequest:
    """Where a team is not named, or not of this season, it is taken from the other's last game."""
    games = view.season.game_teams
    known = [one.team for one in request if one.team in games]
    if len(known) == len(request):
        return request
    if not known:
        return MatchupRequest(*map(TeamRequest, games[-1]))
    last_game = games[(games == known[0]).any(axis=1)][-1]
    opponent = TeamRequest(next(team for team in last_game if team != known[0]))
    return MatchupRequest(*(one if one.team in known else opponent for one in request))


def named_matchup(
    view: SeasonView,
    away: str,
    home: str,
    injured: Sequence[str] = (),
    added: Sequence[str] = (),
    goalies: Sequence[str] = (),
    tired: Sequence[str] = (),
) -> MatchupRequest:
    """From names as people type them. `TEAM:NAME` is for a player who has not played for either team."""
    teams = [team_code(view, away), team_code(view, home)]
    players = view.players.set_index("player_id")
    theirs = players.index[players["latest_team"].isin(teams)]

    def with_team(text: str) -> tuple[str, str]:
        prefix, _, name = text.rpartition(":")
        stated = team_code(view, prefix) if prefix else None
        at_hand = players.index[players["latest_team"] == stated] if stated else theirs
        player = find_among(view.players, at_hand, name)
        team = stated or players["latest_team"][player]
        if team not in teams:
            raise QueryError(
                f"{players['label'][player]} is with neither {teams[0]} nor {teams[1]}. "
                f"To add the player to one, write {teams[0]}:{name}."
            )
        return team, player

    def of(team: str, names: Sequence[str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(player for his_team, player in map(with_team, names) if his_team == team))

    tired_teams = {team_code(view, team) for team in tired}
    if strangers := tired_teams.difference(teams):
        raise QueryError(f"{', '.join(sorted(strangers))} is not in this game.")
    requests = []
    for team in teams:
        starters = of(team, goalies)
        if len(starters) > 1:
            raise QueryError(f"Only one goalie can start for {team}.")
        goalie = starters[0] if starters else None
        requests.append(TeamRequest(team, of(team, injured), of(team, added), goalie, team in tired_teams))
    return MatchupRequest(*requests)
