"""Each line against each opposing forward line: the forecast, and what really happened."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from hockeytui.analysis.lineups.ice_time import IceTime, count_among
from hockeytui.analysis.lineups.team_sheet import TeamSheet
from hockeytui.analysis.ratings.stored_ratings import ratings_of
from hockeytui.core.glossary import term
from hockeytui.core.season_view import SeasonView
from models.ratings.lineup import Deployment, advantage
from models.season import ATTEMPTS
from models.season.on_ice import for_and_against

_LINE_COLUMNS = [
    "team",
    "slot",
    "kind",
    "line_name",
    "player1_id",
    "player2_id",
    "player3_id",
    "line_defence",
]
_LEAST_SECONDS = 10  # less is a change on the fly


class _OnTheIce(NamedTuple):
    line: np.ndarray
    skaters: list[Deployment]  # the line all of the time, with the team's usual mix at the other position


def meetings(view: SeasonView, team: str, opponent: str) -> np.ndarray:
    """The rows of `season.games` in which the two played each other."""
    teams = view.season.game_teams
    return np.flatnonzero((teams == team).any(axis=1) & (teams == opponent).any(axis=1))


def matching_table(view: SeasonView, ours: TeamSheet, theirs: TeamSheet) -> pd.DataFrame:
    """A row for each line or pair and each opposing forward line, from their best attack down."""
    ratings = ratings_of(view)
    ice = IceTime(view, ours.team, meetings(view, ours.team, theirs.team))
    opponents = ice.opponents
    attempts_for, attempts_against = view.remember(
        "attempts by side", lambda: for_and_against(view.season, view.season.is_type(*ATTEMPTS))
    )
    their_lines = _each_line(theirs)
    their_forwards = theirs.lines[theirs.lines["kind"] == "forwards"]
    rows = []
    for number in their_forwards["line_offence"].sort_values(ascending=False, kind="stable").index:
        facing = their_lines[number]
        facing_on = _mostly_on(opponents, facing.line)
        who = {
            "opponent": theirs.team,
            "opponent_slot": their_forwards["slot"][number],
            "opponent_line": their_forwards["line_name"][number],
        }
        for own in _each_line(ours):
            forecast = advantage(ratings, own.skaters, facing.skaters)
            met = _mostly_on(ice.skaters, own.line) & facing_on
            rows.append(
                {
                    **who,
                    "matchup_net_per60": forecast.mean,
                    "matchup_low": forecast.low,
                    "matchup_high": forecast.high,
                    "met_seconds": float(ice.seconds @ met),
                    "attempts_for": int(attempts_for[ice.sides] @ met),
                    "attempts_against": int(attempts_against[ice.sides] @ met),
                }
            )
    repeated = pd.concat([ours.lines[_LINE_COLUMNS]] * len(their_forwards), ignore_index=True)
    return repeated.join(pd.DataFrame(rows))


def _each_line(sheet: TeamSheet) -> list[_OnTheIce]:
    """In the order of `sheet.lines`."""
    forwards, defence = sheet.lineup
    return [
        _OnTheIce(line, [Deployment(line[None], np.ones(1)), company])
        for deployment, company in ((forwards, defence), (defence, forwards))
        for line in deployment.lines
    ]


def _mostly_on(skaters: np.ndarray, line: np.ndarray) -> np.ndarray:
    """(N,) lines change between meetings, so two of three forwards stand for theirs."""
    return count_among(skaters, line) >= 2


def matching_grid(matching: pd.DataFrame) -> pd.DataFrame:
    """A row for each own line, with against_fN and met_fN for each opposing line."""
    first = matching["opponent_slot"].iloc[0]
    grid = matching.loc[matching["opponent_slot"] == first, [*_LINE_COLUMNS, "opponent"]]
    names = grid["line_name"].str.split(" + ", regex=False)
    columns = {"line_label": [f"{line[1]} line" if len(line) == 3 else " + ".join(line) for line in names]}
    for slot, rows in matching.groupby("opponent_slot"):
        name = str(slot).lower()
        columns[f"against_{name}"] = rows["matchup_net_per60"].tolist()
        columns[f"met_{name}"] = [_met_in_words(row) for row in rows.to_dict("records")]
    return grid.assign(**columns)


def _met_in_words(row: dict) -> str:
    if row["met_seconds"] < _LEAST_SECONDS:
        return "–"
    return (
        f"{term('met_seconds').show(row['met_seconds']):>4} {row['attempts_for']}-{row['attempts_against']}"
    )


def grid_headings(theirs: TeamSheet, players: pd.DataFrame, prefix: str) -> dict[str, str]:
    """Each opposing line goes by its centre's name."""
    short = players["short"]
    centres = theirs.lineup[0].lines[:, 1]
    return {f"{prefix}_f{number}": short[centre] for number, centre in enumerate(centres, 1)}
