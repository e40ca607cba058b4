"""Tells a shootout from play. It decides the winner, and counts for nothing else."""

from store.record import ATTEMPTS, MARKERS, PENALTY, REGULATION_PERIODS, GameRecord, Play

# A misconduct can be called during a shootout, as it can between periods.
_BETWEEN_ATTEMPTS = MARKERS | {PENALTY}
_AFTER_ONE_OVERTIME = 5


def split_shootout(record: GameRecord) -> tuple[list[Play], list[Play]]:
    """The plays of the game itself, and the attempts of its shootout."""
    plays = record.plays
    overtime = [play for play in plays if play.period > REGULATION_PERIODS or play.shootout]
    if not overtime:
        return plays, []
    actions = [play for play in overtime if play.type not in _BETWEEN_ATTEMPTS]
    attempts = [play for play in actions if play.shootout]
    if not attempts and actions:
        last_period = max(play.period for play in actions)
        last_actions = [play for play in actions if play.period == last_period]
        attempts = last_actions if _is_shootout(last_actions, record) else []
    in_shootout = {id(play) for play in attempts}
    played = {play.period for play in actions if id(play) not in in_shootout}
    # The whistles of a shootout go with it, unless real play has the same period's number.
    left_out = {play.period for play in attempts if play.period > REGULATION_PERIODS} - played
    game = [
        play for play in plays if not (play.shootout or play.period in left_out or id(play) in in_shootout)
    ]
    return game, [play for play in attempts if play.type in ATTEMPTS]


def _is_shootout(actions: list[Play], record: GameRecord) -> bool:
    """Whether a period is nothing but attempts, with a clock that does not run."""
    clocks = {play.second for play in actions}
    if any(play.type not in ATTEMPTS for play in actions):
        return False
    if record.rules.has_one_overtime and actions[0].period == _AFTER_ONE_OVERTIME:
        return True  # no second overtime is played there, whatever the clock says
    if 0 in clocks and clocks <= {0, None}:
        return len(actions) > 1 or not record.playoffs
    both_teams_shoot = {True, False} <= {play.home for play in actions}
    return len(clocks) == 1 and both_teams_shoot
