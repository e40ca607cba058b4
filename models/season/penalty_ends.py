"""When each seat in the penalty box empties, as it stood after each play of a season."""

import numpy as np

from models.penalty_box import PenaltyBox
from models.season import Season


def penalty_ends(season: Season) -> np.ndarray:
    """(E, 2, 2) after each play, for the visitor and the home team: when each seat in the box empties.

    Times are seconds since the opening faceoff, and one in the past means an empty seat.
    """
    events = season.events
    game = events["game"].to_numpy()
    scored = season.is_type("goal") & ~events["penalty_shot"].to_numpy() & season.is_action
    changes = scored | (season.minutes_short > 0)
    rows = np.flatnonzero(changes)
    offender = np.where(events["player"] >= 0, events["player"], -1 - np.arange(len(events)))
    columns = game, season.elapsed, events["home"].to_numpy(), offender, season.minutes_short
    goal_frees = season.games.reindex(columns=["short_handed_goal_ends_a_minor"], fill_value=False).to_numpy()
    box = PenaltyBox()
    ends = [[box.seats_free(side) for side in (0, 1)]]
    last_game = -1
    for number, now, side, player, minutes in zip(*(one[rows].tolist() for one in columns), strict=True):
        if number != last_game:
            box = PenaltyBox(goal_frees[number, 0])
            last_game = number
        if minutes:
            box.call(now, side, player, minutes)
        else:
            box.goal(now, side)
        ends.append([box.seats_free(side) for side in (0, 1)])
    latest = np.cumsum(changes)
    same_game = np.concatenate([[-1], game[rows]])[latest] == game
    return np.array(ends)[latest * same_game]


def advantage_by_penalties(season: Season, rows: np.ndarray) -> np.ndarray:
    """Just before each of these plays: the visitors in the box, less the home players."""
    game = season.events["game"].to_numpy()
    before = np.maximum(rows - 1, 0)
    boxed = (penalty_ends(season)[before] > season.elapsed[rows, None, None]).sum(axis=2)
    return (boxed[:, 0] - boxed[:, 1]) * (game[before] == game[rows])
