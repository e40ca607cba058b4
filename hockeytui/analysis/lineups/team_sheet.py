"""Whom one team is expected to dress for a game."""

from dataclasses import dataclass

import pandas as pd

from hockeytui.analysis.lineups.depth_chart import DepthChart, chart_notes, dressed
from hockeytui.analysis.lineups.goalie_choice import team_goalies
from hockeytui.analysis.lineups.ice_time import LINE_KINDS
from hockeytui.analysis.lineups.line_tables import absent_table, rated_lines
from hockeytui.analysis.lineups.matchup_request import TeamRequest
from hockeytui.analysis.lineups.request import LineupRequest
from hockeytui.analysis.lineups.roster import INJURED
from hockeytui.analysis.lineups.squad import Squad
from hockeytui.core.caching import ResultCache
from hockeytui.core.errors import QueryError
from hockeytui.core.season_view import SeasonView
from models.ratings.lineup import Deployment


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
