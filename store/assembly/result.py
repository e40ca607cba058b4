"""Who won a game and when, from its plays or else from the final score that a source states."""

from typing import NamedTuple

from store.record import (
    GOAL,
    OVERTIME,
    PERIOD_END,
    REGULATION,
    REGULATION_PERIODS,
    SHOOTOUT,
    GameRecord,
    Play,
)


class Score(NamedTuple):
    home: int
    away: int

    @property
    def leader(self) -> str:
        if self.home == self.away:
            return ""
        return "home" if self.home > self.away else "away"

    def with_goal_for(self, side: str) -> "Score":
        return Score(self.home + (side == "home"), self.away + (side == "away"))

    def __str__(self) -> str:
        return f"{self.home}-{self.away}"


class Decision(NamedTuple):
    winner: str = ""  # home or away
    decided_in: str = ""


class StatedResult(NamedTuple):
    """A source's own word. Its score may count a shootout as one goal for the winner."""

    score: Score
    decided_in: str

    def without_shootout(self) -> Score:
        level = min(self.score)
        return Score(level, level) if self.decided_in == SHOOTOUT else self.score


def score_of(plays: list[Play]) -> Score:
    scorers = [play.home for play in plays if play.type == GOAL]
    return Score(scorers.count(True), scorers.count(False))


def stated_result(records: list[GameRecord]) -> StatedResult | None:
    """That of the first record to give a final score."""
    for record in records:
        if record.home_goals is not None and record.away_goals is not None:
            return StatedResult(Score(record.home_goals, record.away_goals), record.decided_in)
    return None


def decide(
    main: GameRecord, goals: list[Play], shootout: list[Play], stated: StatedResult | None
) -> Decision:
    """`goals` are those of the game itself, without the shootout's."""
    score = score_of(goals)
    stated_winner = stated.score.leader if stated else ""
    if shootout:
        return Decision(stated_winner or score_of(shootout).leader, SHOOTOUT)
    if stated and stated.score != score:
        one_goal_more = not score.leader and stated.score == score.with_goal_for(stated_winner)
        if one_goal_more and not stated.decided_in and _overtime_ran_out(main):
            return Decision(stated_winner, SHOOTOUT)
        return Decision(stated_winner, stated.decided_in)
    if score.leader:
        in_regulation = score_of([goal for goal in goals if goal.period <= REGULATION_PERIODS])
        return Decision(score.leader, REGULATION if in_regulation.leader else OVERTIME)
    if stated and stated.decided_in == SHOOTOUT:
        return Decision("", SHOOTOUT)
    return Decision("", SHOOTOUT if main.rules.always_has_shootout and _overtime_ran_out(main) else "")


def _overtime_ran_out(record: GameRecord) -> bool:
    """Whether the plays reach the end of an overtime, or just an overtime where no whistles are recorded."""
    overtime = [play for play in record.plays if play.period == REGULATION_PERIODS + 1]
    if any(play.type == PERIOD_END for play in record.plays):
        return any(play.type == PERIOD_END for play in overtime)
    return bool(overtime)
