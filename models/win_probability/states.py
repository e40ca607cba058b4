"""How a game stands around each play. Nothing here looks at a later play."""

from typing import NamedTuple

import numpy as np

from models.penalty_box import MINOR, SEATS
from models.season import Season
from models.season.penalty_ends import penalty_ends
from models.win_probability.clock import REGULATION

_PULLING_TIME = 360  # seconds from the end; an empty net before that is a delayed penalty, and soon over


class States(NamedTuple):
    """N moments. An axis of two sides has the visitor and then the home team."""

    game: np.ndarray  # (N,)
    elapsed: np.ndarray  # (N,) seconds
    lead: np.ndarray  # (N,) the home team's
    penalty_ends: np.ndarray  # (N, 2, 2) by side and seat in the box
    pulled: np.ndarray  # (N,) whether the trailing team has taken its goalie off for good

    def take(self, rows: np.ndarray) -> "States":
        return States(*(column[rows] for column in self))

    def advantage_at(self, elapsed: np.ndarray) -> np.ndarray:
        """(N,) the visitor's men in the box minus the home team's, if nothing happens until then."""
        boxed = (self.penalty_ends > elapsed[:, None, None]).sum(axis=2)
        return boxed[:, 0] - boxed[:, 1]


def states_around_plays(season: Season) -> tuple[States, States]:
    """Just before each of the E plays, and just after it. They differ only at a goal or a penalty."""
    events = season.events
    game = events["game"].to_numpy()
    elapsed = season.elapsed
    lead_before = events["home_lead"].to_numpy(int)
    lead_after = lead_before + season.is_type("goal") * season.actor_sign
    ends_after = _penalty_ends(season)
    opens_game = np.diff(game, prepend=-1) != 0
    ends_before = np.where(opens_game[:, None, None], 0, np.roll(ends_after, 1, axis=0))

    trailing_net_empty = ~np.where(lead_before < 0, events["home_goalie"], events["away_goalie"])
    late = (elapsed >= REGULATION - _PULLING_TIME) & (elapsed < REGULATION)
    pulled = trailing_net_empty & late & (lead_before != 0)
    return (
        States(game, elapsed, lead_before, ends_before, pulled),
        States(game, elapsed, lead_after, ends_after, pulled & ~season.is_type("goal", "penalty")),
    )


def _penalty_ends(season: Season) -> np.ndarray:
    """In a feed that has manpower but not the length of penalties, each has half of a minor left."""
    if season.minutes_short.any():
        return penalty_ends(season)
    men_short = np.outer(season.home_advantage * ~season.is_type("goal"), [1, -1])
    taken = men_short[:, :, None] > np.arange(SEATS)
    return taken * (season.elapsed + 30 * MINOR)[:, None, None]
