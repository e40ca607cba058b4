"""The checks that make a game `complete`, for every source. Each yields the reasons why it is not."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import median

from store.assembly.line_ups import Impossible
from store.assembly.locations import OFF_THE_RINK
from store.assembly.plays import MAX_PERIOD
from store.assembly.recount import recount
from store.assembly.result import Score, StatedResult, score_of
from store.game import UNKNOWN, Event, Game
from store.labels import PERIOD_SECONDS
from store.record import ATTEMPTS, GOAL, MARKERS, REGULATION_PERIODS, SHOOTOUT, GameRecord, Play

# Below this share of plays with known line-ups, clocks or places on the rink, a game counts as partial.
_WELL_COVERED = 0.95
# Sound shifts disagree with the reported manpower at a play or two in 100; a cut chart, at many.
_ILL_MATCHED = 0.15
_FEW_DISAGREEMENTS = 3
_FEW_PLAYS = 10
_TOLERATED_SECONDS = 30
_NEUTRAL_ZONE = 25
_NAMED_AT_MOST = 3
_NUMBERED_COPY = re.compile(r"(.+?)[ ._]+\d")  # R and pandas tell repeated names apart as `Ada.Finch.1`


@dataclass
class Observations:
    """What assembly saw on the way to a game."""

    main: GameRecord  # the source of the plays
    records: list[GameRecord]
    plays: list[Play]  # without the shootout, and as the source gave their periods and clocks
    goals: list[Play]  # likewise
    shootout: list[Play]
    stated: StatedResult | None
    impossible: list[Impossible]
    compared: int  # plays at which both the line-ups and the source give the manpower
    disagreements: list[Event]


def failed_checks(game: Game, evidence: Observations) -> list[str]:
    checks = (
        _periods, _goals, _final_score, _clocks, _locations, _players, _line_ups, _coverage, _box_score,
        _lost_rows,
    )  # fmt: skip
    return [reason for check in checks for reason in check(game, evidence)]


def _when(period: int, second: float | None) -> str:
    if second is None or not 0 <= second <= PERIOD_SECONDS:
        return f"in period {period}"
    return f"at {int(second) // 60}:{int(second) % 60:02d} of period {period}"


def _first_few(reasons: list[str], things: str) -> Iterator[str]:
    yield from reasons[:_NAMED_AT_MOST]
    if len(reasons) > _NAMED_AT_MOST:
        yield f"{len(reasons) - _NAMED_AT_MOST} more {things}"


def _periods(game: Game, evidence: Observations) -> Iterator[str]:
    if not evidence.main.rules.has_official_scorers or not game.events:
        return
    periods = {event.period for event in game.events}
    if max(periods) < REGULATION_PERIODS:
        yield f"the plays stop in period {max(periods)}"
    elif missing := set(range(1, REGULATION_PERIODS + 1)) - periods:
        yield f"period {min(missing)} has no plays"


def _goals(game: Game, evidence: Observations) -> Iterator[str]:
    sides = {row.player_id: row.home for row in game.appearances}
    reasons = []
    for goal in evidence.goals:
        when = _when(goal.period, goal.second)
        if goal.home is None:
            reasons.append(f"the goal {when} has no team")
        elif not _period_exists(goal.period, game, evidence):
            reasons.append(f"the goal {when} is in a period that this game cannot have had")
        elif goal.second is None or not 0 <= goal.second <= PERIOD_SECONDS:
            reasons.append(f"a goal {when} has no possible time")
        elif sides.get(goal.player or "", goal.home) != goal.home:
            reasons.append(f"the goal {when} is credited to a player of the other team")
    return _first_few(reasons, "goals are in doubt")


def _period_exists(period: int, game: Game, evidence: Observations) -> bool:
    """An overtime follows the period before it, and only a level score."""
    if period <= REGULATION_PERIODS or period > MAX_PERIOD:
        return 1 <= period <= MAX_PERIOD
    main = evidence.main
    if main.rules.has_one_overtime and period > REGULATION_PERIODS + 1:
        return False
    before = score_of([goal for goal in evidence.goals if goal.period < period])
    return not before.leader and any(event.period == period - 1 for event in game.events)


def _final_score(game: Game, evidence: Observations) -> Iterator[str]:
    score = Score(game.home_goals or 0, game.away_goals or 0)
    if evidence.shootout and score.leader:
        yield f"a shootout follows a score of {score}, which is not level"
    if evidence.stated is None:
        return
    accepted = [score]
    if game.decided_in == SHOOTOUT and not score.leader:
        accepted.append(score.with_goal_for(game.winner))
    if evidence.stated.score not in accepted:
        yield f"the goals add up to {score}, but the source's final score is {evidence.stated.score}"


def _clocks(game: Game, evidence: Observations) -> Iterator[str]:
    plays = evidence.plays
    untimed = [play for play in plays if play.second is None or not 0 <= play.second <= PERIOD_SECONDS]
    if len(untimed) > max(1, (1 - _WELL_COVERED) * len(plays)):
        first = untimed[0]
        yield (
            f"{len(untimed)} of {len(plays)} plays have no possible time, "
            f"the first a {first.type.replace('_', ' ')} in period {first.period}"
        )
    fits_minutes = all(event.second <= PERIOD_SECONDS / 60 for event in game.events)
    if fits_minutes and len({(event.period, event.second) for event in game.events}) >= _FEW_PLAYS:
        yield "no play is later than 0:20 of its period, so the clock seems to be in minutes"


def _locations(game: Game, evidence: Observations) -> Iterator[str]:
    located = [event for event in game.events if event.x is not None]
    outside = game.repairs.get(OFF_THE_RINK, 0)
    expected = "x and y should be feet from centre ice"
    if outside > max(_FEW_DISAGREEMENTS, (1 - _WELL_COVERED) * (outside + len(located))):
        yield f"{outside} of {outside + len(located)} locations are off the rink: {expected}"
    elif len(game.events) > _FEW_PLAYS and not located:
        yield "no play has a location" + (
            " (`xCoord`, `yCoord`)" if evidence.main.rules.has_official_scorers else ""
        )
    else:
        depths = [abs(event.x or 0) for event in located if event.type in ATTEMPTS]
        if len(depths) >= _FEW_PLAYS and median(depths) < _NEUTRAL_ZONE:
            yield f"most attempts are from the neutral zone: {expected}"


def _players(game: Game, evidence: Observations) -> Iterator[str]:
    """A player whom no source names, or who is a numbered copy of a teammate, may not exist."""
    names = {(row.home, row.name) for row in game.appearances}
    nameless = [row for row in game.appearances if not row.name]
    has_rosters = evidence.main.rules.has_official_scorers and len(nameless) < len(game.appearances) / 4
    reasons = [f"player {row.player_id} is on neither team's roster" for row in nameless if has_rosters]
    for row in game.appearances:
        copy = _NUMBERED_COPY.fullmatch(row.name) if row.name[-1:].isdigit() else None
        if copy and (row.home, copy[1]) in names:
            reasons.append(f"{row.name} seems to be {copy[1]}, listed twice")
    return _first_few(reasons, "players are in doubt")


def _line_ups(game: Game, evidence: Observations) -> Iterator[str]:
    seconds = sum(one.stint.seconds for one in evidence.impossible)
    if seconds > _TOLERATED_SECONDS:
        stint, home, what = evidence.impossible[0]
        yield (
            f"{game.home if home else game.away} has {what} on the ice {_when(stint.period, stint.start)}, "
            f"and {seconds:.0f} s of line-ups are in doubt"
        )
    wrong = evidence.disagreements
    if len(wrong) > max(_FEW_DISAGREEMENTS, _ILL_MATCHED * evidence.compared):
        yield (
            f"the {'shifts' if game.toi_source == 'shifts' else 'line-ups'} disagree with the manpower at "
            f"{len(wrong)} of {evidence.compared} plays, first {_when(wrong[0].period, wrong[0].second)}"
        )
    else:
        reasons = [
            f"the line-ups of the goal {_when(event.period, event.second)} disagree with the manpower"
            for event in wrong
            if event.type == GOAL
        ]
        yield from _first_few(reasons, "goals disagree")


def _coverage(game: Game, evidence: Observations) -> Iterator[str]:
    if not game.stints:
        yield "no usable shifts" if game.has_shifts or evidence.impossible else "no shifts"
        return
    actions = [event for event in game.events if event.type not in MARKERS and not event.penalty_shot]
    unplaced = [event for event in actions if event.stint == UNKNOWN]
    if len(unplaced) > (1 - _WELL_COVERED) * len(actions):
        yield f"line-ups are known for {len(actions) - len(unplaced)} of {len(actions)} plays"
        return
    reasons = [
        f"the goal {_when(event.period, event.second)} has no line-ups"
        for event in unplaced
        if event.type == GOAL
    ]
    yield from _first_few(reasons, "goals have none")


def _box_score(game: Game, evidence: Observations) -> Iterator[str]:
    official = next((record.box_score for record in evidence.records if record.box_score), [])
    if far_off := [one for one in recount(game, official) if one.is_far_off]:
        who, figure, ours, stated = far_off[0]
        others = f", and {len(far_off) - 1} more of its figures differ" if far_off[1:] else ""
        yield f"{who} has {ours:.0f} {figure}, where the box score has {stated:.0f}{others}"


def _lost_rows(game: Game, evidence: Observations) -> Iterator[str]:
    faults = dict.fromkeys(fault for record in evidence.records for fault in record.faults)
    yield from _first_few(list(faults), "lines could not be used")
    for play in evidence.plays:
        if not 1 <= play.period <= MAX_PERIOD and play.type != GOAL and play.type not in MARKERS:
            yield f"a {play.type.replace('_', ' ')} in period {play.period}, which cannot be, is left out"
            return
