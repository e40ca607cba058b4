"""The final score of a game whose rows each state the score so far."""

from collections.abc import Sequence

from store.record import GOAL, Play


def final_goals(
    stated: Sequence[int | None], plays: Sequence[Play], home: bool, before_the_goal: bool
) -> int | None:
    """One team's goals, without a shootout's. `stated` has its score at each play.

    Where a goal's row has the score from before the goal, a goal that ends the game is in no row's score.
    """
    totals = [
        goals + (before_the_goal and play.type == GOAL and play.home == home)
        for goals, play in zip(stated, plays, strict=True)
        if goals is not None and not play.shootout
    ]
    return max(totals, default=None)
