"""Lines, and the regulars who are missing from them, as tables."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from hockeytui.analysis.lines.ice_time import IceTime
from hockeytui.analysis.lines.used_lines import line_columns, members_of
from hockeytui.analysis.lineups.depth_chart import DepthChart
from hockeytui.analysis.lineups.squad import Squad
from hockeytui.analysis.ratings.stored_ratings import name_columns
from hockeytui.core.columns import Columns, columns_of, pick, take
from hockeytui.core.season_view import SeasonView
from models.ratings.lineup import Deployment, advantage

POSITION_HEADINGS = {"player1": "Left", "player2": "Centre", "player3": "Right"}


def rated_lines(
    squad: Squad, lines_by_kind: Sequence[np.ndarray], planned: Sequence[Deployment] = ()
) -> pd.DataFrame:
    """A `lines_table` with forecasts. together_seconds are the season's, and recent_seconds the last games'.

    The shares are those that are `planned`, or else the real ones.
    """
    view = squad.view
    ratings = squad.ratings
    columns = line_columns(view, squad.ice, lines_by_kind)
    season = IceTime(view, squad.team, np.arange(len(view.season.games)))
    columns["recent_seconds"] = columns["together_seconds"]
    together = [round(season.together(line), 3) for lines in lines_by_kind for line in lines]
    columns["together_seconds"] = np.array(together, float)
    if planned:
        columns["ice_share_pct"] = 100 * np.concatenate([one.shares for one in planned])

    def forecasts(lines: np.ndarray) -> Columns:
        figures = ratings.in_average_company(lines)
        figures["chemistry"], _ = ratings.chemistry_within(lines)
        for part in ("offence", "defence"):
            figures[f"line_{part}"] = ratings.players[f"rating_{part}"].to_numpy()[lines].sum(axis=1)
        return figures

    forwards, defence = map(forecasts, lines_by_kind)
    columns |= {name: np.append(forwards[name], defence[name]) for name in forwards}
    return pd.DataFrame(columns, copy=False)


def by_position(view: SeasonView, table: pd.DataFrame) -> pd.DataFrame:
    """Lines under POSITION_HEADINGS, by their short names. The second of a defence pair goes on the right."""
    members = np.full((len(table), len(POSITION_HEADINGS)), -1)
    for row, line in enumerate(members_of(view, table)):
        members[row, [0, 2] if len(line) == 2 else [0, 1, 2]] = line
    return table.assign(**name_columns(view, members, names="short"))


def absent_table(squad: Squad, charts: Sequence[DepthChart]) -> pd.DataFrame:
    """The regulars who have missed the last games, with what each would add by stepping back in."""
    chart_of = {chart.kind: chart for chart in charts}

    def return_gain(player: int) -> float:
        chart = chart_of[squad.kind_of(player)]
        return advantage(squad.ratings, [chart.with_players([player])], [chart.standing]).mean

    players = np.array(sorted(squad.absent), int)
    gain = np.array([return_gain(player) for player in players.tolist()], float)
    order = np.argsort(-gain, kind="stable")
    names = ["team", "player_id", "label", "short", "position", "last_played", "games_missed", "rating_net"]
    rows = squad.roster.index.get_indexer(pd.Index(players[order]))
    absent = take(pick(columns_of(squad.roster), names), rows)
    return pd.DataFrame(absent | {"return_gain": gain[order]}, copy=False)
