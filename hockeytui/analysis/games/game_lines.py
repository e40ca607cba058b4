"""A game's lines, pairs and special teams, and how they did against each other."""

from collections import Counter
from typing import NamedTuple

import numpy as np
import pandas as pd

from hockeytui.analysis.games.one_game import AWAY, HOME, PlayedGame
from hockeytui.analysis.lines.ice_time import LINE_KINDS, IceTime
from hockeytui.analysis.lines.special_teams import SPECIAL_TEAMS, special_units
from hockeytui.analysis.lines.used_lines import commonest_lines, habits, slots_of
from hockeytui.core.errors import QueryError
from hockeytui.core.measures import on_ice_measures
from models.ratings.forecast import SKATERS
from models.season import FIVE_ON_FIVE, STRENGTHS
from models.season.company import is_out
from models.season.habits import in_playing_order

_LEAST_SECONDS = 60  # of any other combination at 5v5
_MOST_UNITS = 6
NO_LINES = (
    "This game has no steady lines at 5v5, so no head-to-head grid. Either it does not say who played "
    "forward and defence, or it never has five skaters a side with both goalies in."
)


class Line(NamedTuple):
    side: int
    slot: str  # such as F1, D3 or PP1; empty for a combination that was not one of the usual lines
    strength: int
    players: list[int]


def main_lines(game: PlayedGame, side: int) -> list[Line]:
    """Up to four forward lines and three pairs, with nobody in two."""

    def find() -> list[Line]:
        by_kind = commonest_lines(IceTime(game.view, game.teams[side], [game.row]))
        lines = [line.tolist() for of_kind in by_kind for line in of_kind]
        found = zip(slots_of(by_kind), lines, strict=True)
        return [Line(side, slot, FIVE_ON_FIVE, players) for slot, players in found]

    return game.remember(("main lines", side), find)


def game_lines(game: PlayedGame) -> pd.DataFrame:
    """For each team: its lines and pairs at 5v5, its special teams, and other combinations of a minute."""
    game.require_ice_time()
    return game.remember("lines", lambda: _all_lines(game))


def _all_lines(game: PlayedGame) -> pd.DataFrame:
    lines: list[Line] = []
    for side in (AWAY, HOME):
        lines += [*main_lines(game, side), *_special_teams(game, side)]
    for side in (AWAY, HOME):
        lines += _other_combinations(game, side)
    measures = on_ice_measures(game.sums([sides_of(game, line) for line in lines]))
    return game.labelled(pd.concat([_described(game, lines), measures], axis=1))


def line_meetings(game: PlayedGame, side: int) -> pd.DataFrame:
    """A row for each of one team's lines and pairs against each of the other's, at 5v5."""
    game.require_ice_time()
    meetings = [(ours, theirs) for ours in main_lines(game, side) for theirs in main_lines(game, 1 - side)]
    if not meetings:
        raise QueryError(NO_LINES)
    shared = [sides_of(game, ours) & game.facing(sides_of(game, theirs)) for ours, theirs in meetings]
    ours = _described(game, [line for line, _ in meetings])
    theirs = _described(game, [line for _, line in meetings])
    who = ours.assign(opponent=theirs["team"], opponent_slot=theirs["slot"], opponent_line=theirs["surnames"])
    return game.labelled(pd.concat([who, on_ice_measures(game.sums(shared))], axis=1))


def sides_of(game: PlayedGame, line: Line) -> np.ndarray:
    """(2S,) A line at 5v5 needs all of its skaters, and a special-teams unit all but one."""
    at_strength = game.season.sides.strength == line.strength
    if line.strength == FIVE_ON_FIVE:
        return at_strength & game.together(line.players)
    return at_strength & is_out(game.on_ice[line.players].sum(axis=0), len(line.players))


def _seconds_by_group(game: PlayedGame, side: int, group: str | None) -> Counter[tuple[int, ...]]:
    """The time at 5v5 of each set of a team's skaters, or of each set of its forwards or its defence."""
    sides = game.season.sides
    skaters = game.skaters(side)
    if group:
        skaters = skaters[game.view.players["group"].to_numpy()[skaters] == group]
    skaters = np.sort(skaters)
    chosen = (sides.home == side) & (sides.strength == FIVE_ON_FIVE)
    seconds: Counter[tuple[int, ...]] = Counter()
    for on, length in zip(game.on_ice[skaters][:, chosen].T, sides.seconds[chosen], strict=True):
        seconds[tuple(skaters[on].tolist())] += length
    return seconds


def _special_teams(game: PlayedGame, side: int) -> list[Line]:
    return [
        Line(side, f"{name}{number}", strength, unit.tolist())
        for name, strength in SPECIAL_TEAMS.items()
        for number, unit in enumerate(special_units(game.view, game.teams[side], [game.row], strength), 1)
    ]


def _other_combinations(game: PlayedGame, side: int) -> list[Line]:
    """Where positions are unknown, the five-man units stand in for lines."""
    usual = [set(line.players) for line in main_lines(game, side)]
    if not usual:
        longest = _seconds_by_group(game, side, None).most_common(_MOST_UNITS)
        return [Line(side, "", FIVE_ON_FIVE, list(players)) for players, _ in longest if players]
    lines = []
    for kind in LINE_KINDS:
        for players, seconds in _seconds_by_group(game, side, kind.group).most_common():
            if len(players) == kind.size and seconds >= _LEAST_SECONDS and set(players) not in usual:
                [line] = in_playing_order(np.array([players]), habits(game.view))
                lines.append(Line(side, "", FIVE_ON_FIVE, line.tolist()))
    return lines


def surnames(game: PlayedGame, line: Line) -> str:
    return "–".join(game.view.players["short"].array[line.players])


def _described(game: PlayedGame, lines: list[Line]) -> pd.DataFrame:
    ids = game.view.players["player_id"].to_numpy()
    columns = {
        "team": [game.teams[line.side] for line in lines],
        "slot": [line.slot for line in lines],
        "strength": [STRENGTHS[line.strength] for line in lines],
        "surnames": [surnames(game, line) for line in lines],
    }
    for place in range(SKATERS):
        columns[f"player{place + 1}_id"] = [
            ids[line.players[place]] if place < len(line.players) else "" for line in lines
        ]
    return pd.DataFrame(columns, dtype="str")
