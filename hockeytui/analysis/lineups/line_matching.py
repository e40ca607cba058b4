"""Each line against each opposing forward line: the forecast, and what really happened."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from hockeytui.analysis.lines.ice_time import IceTime, count_among
from hockeytui.analysis.lines.used_lines import line_name
from hockeytui.analysis.lineups.team_sheet import TeamSheet
from hockeytui.analysis.ratings.stored_ratings import ratings_of
from hockeytui.core.glossary import term
from hockeytui.core.season_view import SeasonView
from models.ratings.lineup import Deployment, advantages
from models.season import ATTEMPTS
from models.season.on_ice import for_and_against

_LINE_COLUMNS = [
    "team",
    "slot",
    "kind",
    "line_name",
    "line_label",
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
    their_forwards = theirs.lines[theirs.lines["kind"] == "forwards"]
    by_attack = their_forwards["line_offence"].sort_values(ascending=False, kind="stable").index
    own_lines = _each_line(ours)
    their_lines = _each_line(theirs)
    their_row = np.repeat(by_attack.to_numpy(), len(own_lines))
    own_row = np.tile(np.arange(len(own_lines)), len(by_attack))

    contests = [
        (own_lines[own].skaters, their_lines[other].skaters)
        for own, other in zip(own_row, their_row, strict=True)
    ]
    forecasts = advantages(ratings_of(view), contests)

    ice = IceTime(view, ours.team, meetings(view, ours.team, theirs.team))
    theirs_on = _mostly_on(ice.opponents, their_lines)
    met = _mostly_on(ice.skaters, own_lines)[own_row] & theirs_on[their_row]
    attempts_for, attempts_against = view.remember(
        "attempts by side", lambda: for_and_against(view.season, view.season.is_type(*ATTEMPTS))
    )
    labelled = ours.lines.assign(line_label=[_label(view, own.line) for own in own_lines])
    figures = {
        "opponent": theirs.team,
        "opponent_slot": theirs.lines["slot"].array[their_row],
        "opponent_line": theirs.lines["line_name"].array[their_row],
        "matchup_net_per60": [forecast.mean for forecast in forecasts],
        "matchup_low": [forecast.low for forecast in forecasts],
        "matchup_high": [forecast.high for forecast in forecasts],
        "met_seconds": met @ ice.seconds,
        "attempts_for": (met @ attempts_for[ice.sides]).astype(int),
        "attempts_against": (met @ attempts_against[ice.sides]).astype(int),
        "opponent_seconds": (theirs_on @ ice.seconds)[their_row],
    }
    return labelled.loc[own_row, _LINE_COLUMNS].reset_index(drop=True).join(pd.DataFrame(figures))


def _label(view: SeasonView, line: np.ndarray) -> str:
    return f"{line_name(view, line[1:2])} line" if len(line) == 3 else line_name(view, line)


def _each_line(sheet: TeamSheet) -> list[_OnTheIce]:
    """In the order of `sheet.lines`."""
    forwards, defence = sheet.lineup
    return [
        _OnTheIce(line, [Deployment(line[None], np.ones(1)), company])
        for deployment, company in ((forwards, defence), (defence, forwards))
        for line in deployment.lines
    ]


def _mostly_on(skaters: np.ndarray, lines: list[_OnTheIce]) -> np.ndarray:
    """(lines, N). Lines change between meetings, so two of three forwards stand for theirs."""
    return np.array([count_among(skaters, one.line) >= 2 for one in lines])


def matching_grid(matching: pd.DataFrame) -> pd.DataFrame:
    """A row for each own line, with against_fN and met_fN for each opposing line."""
    first = matching["opponent_slot"].iloc[0]
    grid = matching.loc[matching["opponent_slot"] == first, [*_LINE_COLUMNS, "opponent"]]
    columns = {}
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


def grid_headings(theirs: TeamSheet, players: pd.DataFrame) -> dict[str, str]:
    """Each opposing line goes by its centre's name."""
    short = players["short"]
    centres = theirs.lineup[0].lines[:, 1]
    return {f"met_f{number}": short[centre] for number, centre in enumerate(centres, 1)}
