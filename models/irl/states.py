"""The states of the Markov game, and a season's events as decisions in them."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from models.errors import ModelError
from models.season import ATTEMPTS, REGULATION_PERIODS, Season
from models.season.rink import Regions, event_regions

MAX_LEAD = 3
ATTEMPT = "attempt"
# The absorbing states follow the states of play, in this order.
HOME_GOAL, AWAY_GOAL, GAME_END = range(3)
_ABSORBING = ("home goal", "away goal", "end of game")


@dataclass(frozen=True, eq=False)
class StateSpace:
    """A state is (lead, period, manpower, region) as its actor sees them, and who acts.

    State 2w is the home team acting in situation w, and 2w + 1 the visitor; they share reward weight w.
    Within an episode the lead stays and the period only grows, so this order makes P block-triangular.
    """

    regions: Regions

    @property
    def shape(self) -> tuple[int, ...]:
        return 2 * MAX_LEAD + 1, REGULATION_PERIODS, 3, len(self.regions.names), 2

    @property
    def size(self) -> int:
        return int(np.prod(self.shape))

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row for each state, the absorbing ones included."""
        lead, period, manpower, region, away = np.unravel_index(np.arange(self.size), self.shape)
        names = np.array(self.regions.names)[region]
        parts = {"home": 1 - away, "lead": lead - MAX_LEAD, "manpower": manpower - 1, "period": period + 1}
        table = pd.DataFrame(parts, dtype="Int64").assign(region=names, label="play")
        table = pd.concat([table, pd.DataFrame({"label": _ABSORBING})], ignore_index=True)
        return table.rename_axis("state").reset_index()

    @cached_property
    def centres(self) -> np.ndarray:
        """(S, 2) the middle of each state's region, in feet, with the home team attacking right."""
        *_, region, away = np.unravel_index(np.arange(self.size), self.shape)
        return self.regions.centres[region] * (1 - 2 * away)[:, None]


class Decisions(NamedTuple):
    """A season's actions in order of play. Arrays of shape (N,)."""

    actions: tuple[str, ...]
    event: np.ndarray  # row of the season's events
    game: np.ndarray
    state: np.ndarray
    action: np.ndarray  # index into `actions`
    next_state: np.ndarray
    opens_episode: np.ndarray
    regulation: np.ndarray  # overtime is valued with third-period states, but never fitted


def decisions_of(season: Season, space: StateSpace) -> Decisions:
    """A player chooses to shoot, not to score: all attempts are one action, and a goal is an outcome."""
    rows = np.flatnonzero(season.is_action)
    events = season.events
    sign = season.actor_sign[rows]
    game = events["game"].to_numpy()[rows]
    period = events["period"].to_numpy()[rows]
    regulation = period <= REGULATION_PERIODS
    if not regulation.any():
        raise ModelError("These games have no plays in regulation time to learn from.")
    lead = np.clip(events["home_lead"].to_numpy()[rows] * sign, -MAX_LEAD, MAX_LEAD)
    parts = (
        lead + MAX_LEAD,
        np.minimum(period, REGULATION_PERIODS) - 1,
        np.sign(season.home_advantage[rows] * sign) + 1,
        event_regions(season, space.regions)[rows],
        (sign < 0).astype("i1"),
    )
    state = np.ravel_multi_index(parts, space.shape)

    types = events["type"].iloc[rows].cat.remove_unused_categories().cat
    names, action_of_type = np.unique(
        [ATTEMPT if name in ATTEMPTS else name for name in types.categories], return_inverse=True
    )

    scored = season.is_type("goal")[rows]
    # The last decision of a game, or of its regulation time.
    last = np.append((game[1:] != game[:-1]) | (regulation[1:] != regulation[:-1]), True)
    next_state = np.where(last, space.size + GAME_END, np.roll(state, -1))
    next_state[scored] = space.size + np.where(sign[scored] > 0, HOME_GOAL, AWAY_GOAL)
    opens = np.roll(scored | last, 1)
    action = action_of_type[types.codes.to_numpy()]
    return Decisions(
        actions=tuple(names.tolist()),
        event=rows,
        game=game,
        state=state,
        action=action,
        next_state=next_state,
        opens_episode=opens,
        regulation=regulation,
    )
