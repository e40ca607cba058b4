"""Whom one team is expected to dress for a game."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from hockeytui.analysis.lines.ice_time import ABSENT_AFTER, LINE_KINDS
from hockeytui.analysis.lines.roster import AVAILABLE, FORMER, INJURED, RECENT_GAMES
from hockeytui.analysis.lineups.depth_chart import DepthChart, chart_notes, dressed
from hockeytui.analysis.lineups.line_tables import absent_table, rated_lines
from hockeytui.analysis.lineups.matchup_request import TeamRequest
from hockeytui.analysis.lineups.request import LineupRequest
from hockeytui.analysis.lineups.squad import Squad
from hockeytui.analysis.ratings.stored_ratings import player_columns
from hockeytui.core.caching import ResultCache
from hockeytui.core.columns import columns_of, pick, repeated, take
from hockeytui.core.errors import QueryError
from hockeytui.core.season_view import SeasonView
from models.ratings.game_chance import Dressed
from models.ratings.lineup import Deployment


def team_goalies(view: SeasonView, request: TeamRequest) -> pd.DataFrame:
    """With any other who is asked for, by their starts, and indexed by their row in `view.players`."""
    _check_starter(view, request)
    players = columns_of(view.players)
    own = (players["position"] == "G") & (players["latest_team"] == request.team)
    rows = np.flatnonzero(own | (players["player_id"] == request.goalie))
    goalies = take(pick(players, ["player_id", "label", "short", "position"]), rows)
    dressed, started = _by_game(view, request.team)

    asked = np.array([one == request.goalie for one in goalies["player_id"]], bool)
    fit = np.array([one not in request.injured for one in goalies["player_id"]], bool)
    with_team = dressed[rows, -ABSENT_AFTER:].any(axis=1)
    recent_starts = started[rows, -RECENT_GAMES:].sum(axis=1)
    season_starts = started[rows].sum(axis=1)
    by_claim = np.lexsort((season_starts, recent_starts, with_team, fit, asked))  # the last key counts most
    goalies |= {
        "team": repeated(request.team, len(rows)),
        "in_net": np.isin(rows, rows[by_claim[-1:]]) & fit,
        "recent_starts": recent_starts,
        "season_starts": season_starts,
        "rating_goalie": player_columns(view, ["rating_goalie"])["rating_goalie"].to_numpy()[rows],
        "availability": np.select([~fit, with_team | asked], [INJURED, AVAILABLE], FORMER),
    }
    order = np.argsort(-season_starts, kind="stable")
    return pd.DataFrame(take(goalies, order), rows[order])


def _by_game(view: SeasonView, team: str) -> tuple[np.ndarray, np.ndarray]:
    """Two (P, the team's games): whether each player dressed, and whether he started in goal."""
    season = view.season
    game, player, home, starter = (
        season.appearances[name].to_numpy() for name in ("game", "player", "home", "starter")
    )
    theirs = (season.game_teams == team)[game, home.astype(int)]
    games, column = np.unique(game[theirs], return_inverse=True)
    dressed, started = np.zeros((2, len(season.players), len(games)), bool)
    dressed[player[theirs], column] = True
    started[player[theirs], column] = starter[theirs]
    return dressed, started


def _check_starter(view: SeasonView, request: TeamRequest) -> None:
    if request.goalie is None:
        return
    row = view.player_row(request.goalie)
    name = request.goalie if row is None else view.players["label"][row]
    if row is None or view.players["position"][row] != "G":
        raise QueryError(f"{name} is not a goalie of {view.entry.key}.")
    if request.goalie in request.injured:
        raise QueryError(f"{name} cannot both start and be injured.")


@dataclass(frozen=True, eq=False)
class TeamSheet:
    request: TeamRequest
    lineup: list[Deployment]  # the forwards, and the defence
    skaters: list[int]  # rows of `view.players`
    lines: pd.DataFrame  # see `rated_lines`
    goalies: pd.DataFrame  # indexed by row of `view.players`
    roster: pd.DataFrame  # see `team_roster`
    absent: pd.DataFrame  # see `absent_table`
    notes: list[str]

    @property
    def team(self) -> str:
        return self.request.team

    @property
    def in_net(self) -> list[int]:
        """Empty if no goalie is known."""
        return self.goalies.index[self.goalies["in_net"].to_numpy()].tolist()

    @property
    def dressed(self) -> Dressed:
        return Dressed(self.team, self.skaters, self.in_net, self.request.tired)

    def next_goalie(self) -> str:
        """The id of the fit goalie after the one in net, going round them by their starts."""
        fit = self.goalies[self.goalies["availability"] != INJURED]
        if fit.empty:
            raise QueryError(f"{self.team} has no goalie who is fit.")
        in_net = fit["in_net"].to_numpy().argmax()
        return fit["player_id"].iloc[(in_net + 1) % len(fit)]


def team_sheet(view: SeasonView, request: TeamRequest) -> TeamSheet:
    """Remembered, since a user changes one team at a time."""
    sheets = view.remember("team sheets", lambda: ResultCache(8))
    return sheets.get_or_compute(request, lambda: _team_sheet(view, request))


def _team_sheet(view: SeasonView, request: TeamRequest) -> TeamSheet:
    goalie_ids = set(view.players["player_id"][view.players["position"] == "G"])
    injured_skaters = tuple(player for player in request.injured if player not in goalie_ids)
    squad = Squad(view, LineupRequest(request.team, injured=injured_skaters, targets=request.added))
    charts = [DepthChart(squad, kind) for kind in LINE_KINDS]
    joining = squad.available.intersection(map(view.player_row, request.added))
    lineup = [chart.with_players(squad.of_kind(chart.kind, joining)) for chart in charts]

    skaters = dressed(lineup)
    for chart in charts:
        if len(chart.standing.lines) < chart.kind.most_lines:
            # Those left over from the whole lines of a short bench play too.
            skaters.update(_left_over(squad, chart, skaters))
    return TeamSheet(
        request=request,
        lineup=lineup,
        skaters=sorted(skaters),
        lines=rated_lines(squad, [one.lines for one in lineup], lineup).assign(team=squad.team),
        goalies=team_goalies(view, request),
        roster=squad.roster,
        absent=absent_table(squad, charts),
        notes=chart_notes(squad, charts, lineup),
    )


def _left_over(squad: Squad, chart: DepthChart, placed: set[int]) -> list[int]:
    others = squad.of_kind(chart.kind, squad.available - placed)
    others.sort(key=lambda player: -squad.ice.together([player]))
    return others[: chart.kind.size - 1]
