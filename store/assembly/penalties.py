"""The rules on penalties and unshot goals that sources record in different ways, or leave to be inferred."""

from collections import Counter
from itertools import takewhile

from store.record import (
    BENCH_MINOR,
    FACEOFF,
    GOAL,
    MATCH_PENALTY,
    PENALTY,
    PENALTY_SHOT,
    SHOT,
    UNBLOCKED,
    GameRecord,
    Play,
)

# These give every penalty its minutes. Elsewhere 0 may only mean that the file has no such column.
_SOURCES_WITH_MINUTES = frozenset({"nhl-play-by-play", "nhl-archived-feed"})
_MOSTLY = 0.8


def settle_penalties(plays: list[Play], record: GameRecord, repairs: Counter[str]) -> None:
    """Charge bench minors to nobody, and mark match penalties and penalty shots. `plays` are in order."""
    penalties = [index for index, play in enumerate(plays) if play.type == PENALTY]
    zero_means_a_shot = record.rules.has_official_scorers and (
        record.source in _SOURCES_WITH_MINUTES or any(plays[index].minutes for index in penalties)
    )
    for index in penalties:
        penalty = plays[index]
        if penalty.severity == BENCH_MINOR:
            penalty.player = None  # whoever is named only served it
        elif penalty.severity == MATCH_PENALTY:
            penalty.detail = MATCH_PENALTY  # its minutes alone cannot tell it from a misconduct
        elif penalty.severity == PENALTY_SHOT or (zero_means_a_shot and not penalty.minutes):
            _mark_penalty_shot(plays, index, repairs)


def _mark_penalty_shot(plays: list[Play], index: int, repairs: Counter[str]) -> None:
    penalty = plays[index]
    later = _attempts_at_the_whistle(penalty, plays[index + 1 :])
    earlier = _attempts_at_the_whistle(penalty, plays[:index][::-1])
    if any(attempt.penalty_shot for attempt in earlier):
        return
    # Some feeds list the shot before its penalty. That order is trusted only if the source names the award.
    attempts = later or (earlier if penalty.severity == PENALTY_SHOT else [])
    if not attempts or any(attempt.penalty_shot for attempt in attempts):
        return
    if _is_awarded_goal(attempts[0], plays):
        repairs["awarded goals told from penalty shots"] += 1
    else:
        attempts[0].penalty_shot = True


def _attempts_at_the_whistle(penalty: Play, neighbours: list[Play]) -> list[Play]:
    """The fouled team's attempts among the nearest plays, while the clock stands still."""

    def before_play_resumes(play: Play) -> bool:
        return (play.period, play.second) == (penalty.period, penalty.second) and play.type != FACEOFF

    stopped = takewhile(before_play_resumes, neighbours)
    return [play for play in stopped if play.type in UNBLOCKED and play.home != penalty.home]


def _is_awarded_goal(attempt: Play, plays: list[Play]) -> bool:
    """A foul on the way to an empty net gives a goal and no shot. A penalty shot always has a goalie."""
    if attempt.type != GOAL or attempt.goalie:
        return False
    if attempt.manpower:
        return not (attempt.manpower.away_goalie if attempt.home else attempt.manpower.home_goalie)
    return any(play.goalie for play in plays if play.type == GOAL)


def mark_goals_without_a_shot(plays: list[Play], record: GameRecord) -> None:
    """The NHL gives an own goal or an awarded goal no shot type, and counts no shot on goal for it."""
    if not record.rules.has_official_scorers:
        return
    untyped = [play for play in plays if not play.detail and play.type == GOAL and not play.penalty_shot]
    if not untyped:
        return
    on_goal = [play for play in plays if play.type in (GOAL, SHOT)]
    typed_saves = sum(1 for play in on_goal if play.type == SHOT and play.detail)
    if typed_saves > _MOSTLY * sum(play.type == SHOT for play in on_goal):
        for goal in untyped:
            goal.no_shot = 1
