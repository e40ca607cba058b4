"""Counts a game's box score from its plays and shifts, to set beside the official one."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from store.assembly.ice_time import SHIFTS
from store.game import Appearance, Game
from store.record import GOAL, SHOT, BoxLine

_A_MINUTE = 60
_ON_A_POWER_PLAY = 5  # skaters, by which their times give the team's
# How far a figure may be from the official one. The league moves a shot or two after the game.
TOO_FAR = {
    "seconds in goal": _A_MINUTE,
    "shots against": 3,
    "goals against": 1,
    "seconds of power play": _A_MINUTE,
    "power-play goals": 1,
    "seconds on the ice": _A_MINUTE,
    "seconds on the power play": _A_MINUTE,
    "seconds short-handed": _A_MINUTE,
}


class BoxScoreFigure(NamedTuple):
    who: str  # a player or a team
    figure: str  # a key of TOO_FAR
    ours: float
    official: float

    @property
    def is_far_off(self) -> bool:
        return abs(self.ours - self.official) >= TOO_FAR[self.figure]


def recount(game: Game, box_score: list[BoxLine]) -> list[BoxScoreFigure]:
    """Every figure that both have: the goalies', then the teams', then the skaters'."""
    lines = {line.player: line for line in box_score}
    dressed = [(row, lines[row.player_id]) for row in game.appearances if row.player_id in lines]
    if not dressed:
        return []
    counts = _Counts(game)
    goalies = [figure for row, line in dressed if row.position == "G" for figure in counts.goalie(row, line)]
    skaters = [(row, line) for row, line in dressed if row.position != "G"]
    teams = [figure for home in (False, True) for figure in counts.team(home, skaters)]
    found = [*goalies, *teams, *(figure for row, line in skaters for figure in counts.skater(row, line))]
    timed = game.toi_source == SHIFTS
    return [
        BoxScoreFigure(who, figure, ours, official)
        for who, figure, ours, official in found
        if official is not None and (timed or not figure.startswith("seconds"))
    ]


_Figure = tuple[str, str, float, float | None]  # a Comparison whose official figure may be missing


class _Counts:
    def __init__(self, game: Game) -> None:
        self._game = game
        home = sum(1 << row.slot for row in game.appearances if row.home and row.position != "G")
        away = sum(1 << row.slot for row in game.appearances if not row.home and row.position != "G")
        # The home team's advantage in players (-1, 0 or 1) -> line-up -> seconds
        self._seconds: dict[int, dict[int, float]] = {
            advantage: defaultdict(float) for advantage in (-1, 0, 1)
        }
        for stint in game.stints:
            lead = (stint.on_ice & home).bit_count() + stint.home_goalie
            lead -= (stint.on_ice & away).bit_count() + stint.away_goalie
            lead = 0 if stint.false_advantage else lead
            self._seconds[(lead > 0) - (lead < 0)][stint.on_ice] += stint.seconds
        self._on_goal = [event for event in game.events if event.type in (GOAL, SHOT)]

    def _time(self, row: Appearance, *advantages: int) -> float:
        bit = 1 << row.slot
        stretches = (self._seconds[advantage if row.home else -advantage] for advantage in advantages)
        return sum(seconds for part in stretches for on_ice, seconds in part.items() if on_ice & bit)

    def goalie(self, row: Appearance, line: BoxLine) -> Iterator[_Figure]:
        faced = [event for event in self._on_goal if event.goalie == row.slot]
        yield row.name, "seconds in goal", self._time(row, -1, 0, 1), line.seconds
        yield row.name, "shots against", sum(not event.no_shot for event in faced), line.shots_against
        yield row.name, "goals against", sum(event.type == GOAL for event in faced), line.goals_against

    def skater(self, row: Appearance, line: BoxLine) -> Iterator[_Figure]:
        yield row.name, "seconds on the ice", self._time(row, -1, 0, 1), line.seconds
        yield row.name, "seconds on the power play", self._time(row, 1), line.power_play_seconds
        yield row.name, "seconds short-handed", self._time(row, -1), line.short_handed_seconds

    def team(self, home: bool, skaters: list[tuple[Appearance, BoxLine]]) -> Iterator[_Figure]:
        name = self._game.home if home else self._game.away
        own = [(row, line) for row, line in skaters if row.home == home]
        seconds = [line.power_play_seconds for _, line in own if line.power_play_seconds is not None]
        if seconds:
            ours = sum(self._time(row, 1) for row, _ in own)
            yield name, "seconds of power play", ours / _ON_A_POWER_PLAY, sum(seconds) / _ON_A_POWER_PLAY
        if goals := [line.power_play_goals for _, line in own if line.power_play_goals is not None]:
            yield name, "power-play goals", self._power_play_goals(home), sum(goals)

    def _power_play_goals(self, home: bool) -> int:
        """By skaters. A goalie can be given one too, but the box score has no place for it."""
        skaters = {row.slot for row in self._game.appearances if row.home == home and row.position != "G"}
        scored = 0
        for goal in (event for event in self._on_goal if event.type == GOAL and event.player in skaters):
            lead = goal.home_skaters + goal.home_goalie - goal.away_skaters - goal.away_goalie
            scored += goal.goal_strength == "pp" if goal.goal_strength else (lead if home else -lead) > 0
        return scored
