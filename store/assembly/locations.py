"""Puts every location in feet, with the acting team attacking towards +x."""

from collections import Counter, defaultdict
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from store.labels import PERIOD_SECONDS
from store.record import ATTEMPTS, FACEOFF, REGULATION_PERIODS, UNBLOCKED, GameRecord, Play

OFF_THE_RINK = "locations off the rink dropped"
_BLUE_LINE = 25
_END_BOARDS = 105
_SIDE_BOARDS = 50
_FEET_PER_METRE = 3.28084
_ENOUGH_TO_JUDGE = 8
# In feet, the typical attempt is some 60 from the centre line. In metres it is 18, and none is beyond 32.
_TYPICAL_METRES = (12, 28)
_SHORT_OVERTIME = 300
# How many more shots must fit a change of ends than fit none: at half time, and at any other moment.
_GAIN_AT_HALF_TIME = 2
_GAIN_ELSEWHERE = 4


class _Vote(NamedTuple):
    second: float
    home: bool
    sign: int  # +1 if this shot has the home team attacking towards +x


class _Direction(NamedTuple):
    """+1 while the home team attacks towards +x, else -1."""

    at_first: int
    swapped_at: float | None = None

    def of(self, play: Play) -> int:
        if self.swapped_at is None:
            return self.at_first
        second = play.second or 0
        swapped = second > self.swapped_at or (second == self.swapped_at and play.type == FACEOFF)
        return -self.at_first if swapped else self.at_first


def convert_metres(plays: list[Play], repairs: Counter[str]) -> None:
    """Scale a game whose every location fits a rink in metres, and whose attempts lie where they would."""
    length = _END_BOARDS / _FEET_PER_METRE
    width = _SIDE_BOARDS / _FEET_PER_METRE
    if any(abs(play.x or 0) > length or abs(play.y or 0) > width for play in plays):
        return
    depths = [abs(play.x) for play in plays if play.type in ATTEMPTS and play.x is not None]
    if len(depths) < _ENOUGH_TO_JUDGE or not _TYPICAL_METRES[0] <= median(depths) <= _TYPICAL_METRES[1]:
        return
    for play in plays:
        repairs["locations converted from metres to feet"] += play.x is not None
        _scale(play, _FEET_PER_METRE)


def face_the_attack(plays: list[Play], record: GameRecord, repairs: Counter[str]) -> None:
    """Rotate x and y together, and a pass's target with them."""
    directions = _directions(plays, record) if record.frame == "rink" else {}
    repairs["periods with a change of ends"] += sum(one.swapped_at is not None for one in directions.values())
    to_the_right = _Direction(1)
    turns = record.frame != "actor"
    for play in plays:
        if play.home is None:
            play.x = play.y = play.target_x = play.target_y = None
            continue
        if play.x is None or play.y is None:
            play.x = play.y = None
        elif not (abs(play.x) <= _END_BOARDS and abs(play.y) <= _SIDE_BOARDS):
            play.x = play.y = None
            repairs[OFF_THE_RINK] += 1
        if play.target_x is None or play.target_y is None:
            play.target_x = play.target_y = None
        elif not (abs(play.target_x) <= _END_BOARDS and abs(play.target_y) <= _SIDE_BOARDS):
            play.target_x = play.target_y = None
            repairs["pass targets off the rink dropped"] += 1
        if turns and (directions.get(play.period, to_the_right).of(play) > 0) != play.home:
            _scale(play, -1.0)


def _scale(play: Play, factor: float) -> None:
    # Adding 0.0 turns -0.0 into 0.0.
    if play.x is not None and play.y is not None:
        play.x = play.x * factor + 0.0
        play.y = play.y * factor + 0.0
    if play.target_x is not None and play.target_y is not None:
        play.target_x = play.target_x * factor + 0.0
        play.target_y = play.target_y * factor + 0.0


def _directions(plays: list[Play], record: GameRecord) -> dict[int, _Direction]:
    """Unblocked shots vote. A period without a majority follows the others, as teams change ends."""
    votes: dict[int, list[_Vote]] = defaultdict(list)
    for play in plays:
        if play.type in UNBLOCKED and play.home is not None and play.x and abs(play.x) > _BLUE_LINE:
            sign = 1 if (play.x > 0) == play.home else -1
            votes[play.period].append(_Vote(play.second or 0, play.home, sign))
    in_odd_periods = sum(_total(own) if period % 2 else -_total(own) for period, own in votes.items())
    directions = {}
    for period in {play.period for play in plays}:
        own = votes.get(period, [])
        is_short = period > REGULATION_PERIODS and not record.playoffs
        half_time = (_SHORT_OVERTIME if is_short else PERIOD_SECONDS) / 2
        swap = _stated_swap(own, record.ends_changed.get(period)) or _evident_swap(own, half_time)
        majority = _total(own) or (in_odd_periods if period % 2 else -in_odd_periods)
        directions[period] = swap or _Direction(-1 if majority < 0 else 1)
    return directions


def _total(votes: list[_Vote]) -> int:
    return sum(vote.sign for vote in votes)


def _stated_swap(votes: list[_Vote], first_second: float | None) -> _Direction | None:
    """The source's change of ends, if the shots fit better with it than without."""
    if first_second is None:
        return None
    fit = sum(vote.sign if vote.second < first_second else -vote.sign for vote in votes)
    if abs(fit) <= abs(_total(votes)):
        return None
    return _Direction(1 if fit > 0 else -1, first_second - 0.5)


def _evident_swap(votes: list[_Vote], half_time: float) -> _Direction | None:
    """A change of ends that the shots show, as in outdoor games.

    Both teams must shoot the other way, since one team's shots from its own end at an empty net look alike.
    """
    total = _total(votes)
    if len(votes) - abs(total) < 2 * _GAIN_AT_HALF_TIME:
        return None
    best = None
    best_gain = 0
    before = 0
    for count, (last, following) in enumerate(pairwise(votes), 1):
        before += last.sign
        after = total - before
        at_half_time = last.second <= half_time <= following.second
        gain = min(abs(before), abs(after)) if before * after < 0 else 0
        if gain < (_GAIN_AT_HALF_TIME if at_half_time else _GAIN_ELSEWHERE) or gain <= best_gain:
            continue
        first_sign = 1 if before > 0 else -1
        teams_before = {vote.home for vote in votes[:count] if vote.sign == first_sign}
        teams_after = {vote.home for vote in votes[count:] if vote.sign != first_sign}
        if len(teams_before) == len(teams_after) == 2:
            moment = half_time if at_half_time else (last.second + following.second) / 2
            best = _Direction(first_sign, moment)
            best_gain = gain
    return best
