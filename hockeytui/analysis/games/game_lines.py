"""A game's lines, pairs and special teams, and how they did against each other."""

from collections import Counter
from typing import NamedTuple

import numpy as np
import pandas as pd

from hockeytui.analysis.games.one_game import AWAY, HOME, PlayedGame
from hockeytui.analysis.lines.ice_time import LINE_KINDS, IceTime
from hockeytui.analysis.lines.special_teams import LEAST_UNIT_SECONDS, first_and_second
from hockeytui.analysis.lines.used_lines import commonest_lines, habits, slots_of
from hockeytui.core.errors import QueryError
from hockeytui.core.measures import on_ice_measures
from models.ratings.forecast import SKATERS
from models.season import FIVE_ON_FIVE, POWER_PLAY, SHORT_HANDED, STRENGTHS
from models.season.habits import left_to_right
from models.season.positions import DEFENCE

_LEAST_SECONDS = 60  # of any other combination at 5v5
_SPECIAL_TEAMS = {POWER_PLAY: "PP", SHORT_HANDED: "PK"}
_MOST_SPECIAL_UNITS = 3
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
    """(2S,) A special-teams unit is exactly its skaters, so three of a four on the ice are another unit."""
    sides = game.together(line.players) & (game.season.sides.strength == line.strength)
    if line.strength != FIVE_ON_FIVE:
        sides &= game.on_ice.sum(axis=0) == len(line.players)
    return sides


def _seconds_by_group(
    game: PlayedGame, side: int, strength: int, group: str | None
) -> Counter[tuple[int, ...]]:
    """The time of each set of a team's skaters, or of each set of its forwards or its defence."""
    sides = game.season.sides
    skaters = game.skaters(side)
    if group:
        skaters = skaters[game.view.players["group"].to_numpy()[skaters] == group]
    skaters = np.sort(skaters)
    chosen = (sides.home == side) & (sides.strength == strength)
    seconds: Counter[tuple[int, ...]] = Counter()
    for on, length in zip(game.on_ice[skaters][:, chosen].T, sides.seconds[chosen], strict=True):
        seconds[tuple(skaters[on].tolist())] += length
    return seconds


def _special_teams(game: PlayedGame, side: int) -> list[Line]:
    """The first and second units, and then the most used others, which have no number."""
    is_defence = (game.view.players["group"] == DEFENCE).to_numpy()
    lines = []
    for strength, letters in _SPECIAL_TEAMS.items():
        timed = _seconds_by_group(game, side, strength, None).most_common()
        units = [players for players, seconds in timed if players and seconds >= LEAST_UNIT_SECONDS]
        slots = {
            units[place]: f"{letters}{number}" for number, place in enumerate(first_and_second(units), 1)
        }
        for players in list(dict.fromkeys([*slots, *units]))[:_MOST_SPECIAL_UNITS]:
            forwards_first = sorted(players, key=lambda player: is_defence[player])
            lines.append(Line(side, slots.get(players, letters), strength, forwards_first))
    return lines


def _other_combinations(game: PlayedGame, side: int) -> list[Line]:
    """Where positions are unknown, the five-man units stand in for lines."""
    usual = [set(line.players) for line in main_lines(game, side)]
    if not usual:
        longest = _seconds_by_group(game, side, FIVE_ON_FIVE, None).most_common(_MOST_UNITS)
        return [Line(side, "", FIVE_ON_FIVE, list(players)) for players, _ in longest if players]
    lines = []
    for kind in LINE_KINDS:
        for players, seconds in _seconds_by_group(game, side, FIVE_ON_FIVE, kind.group).most_common():
            if len(players) == kind.size and seconds >= _LEAST_SECONDS and set(players) not in usual:
                lines.append(
                    Line(side, "", FIVE_ON_FIVE, left_to_right(np.array(players), habits(game.view)))
                )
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
        # Six skaters have no card to open, and five of them would be another unit.
        columns[f"player{place + 1}_id"] = [
            ids[line.players[place]] if place < len(line.players) <= SKATERS else "" for line in lines
        ]
    return pd.DataFrame(columns, dtype="str")
