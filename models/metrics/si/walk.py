"""A season as SI reads it: a walk of N steps through sequences of plays, and the rewards on the way."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from models.errors import ModelError
from models.season import MARKERS, Season
from models.season.rink import ZONES, event_locations, zone_of

_PENALTY_LOOKAHEAD = 8  # events in which a power play must show: other penalties, a time-out, the faceoff


class Walk(NamedTuple):
    event: np.ndarray  # the event that a step is credited to; -1 for the empty sequence
    game: np.ndarray
    context: np.ndarray  # (N, 3) home lead, home advantage, period
    play: np.ndarray  # index into `plays`; 0 is the empty sequence
    position: np.ndarray  # plays so far in the sequence
    reward: np.ndarray  # +1 home, -1 visitor; ends the look-ahead
    plays: list[str]


def walk_of(season: Season, target: str) -> Walk:
    """Each sequence opens with the empty one in its context, and a shot is inserted before each goal."""
    rows = np.flatnonzero(season.is_action | season.is_type(*MARKERS))
    if not season.is_action.any():
        raise ModelError("These games have no plays to learn from.")
    events = season.events
    game = events["game"].to_numpy()[rows]
    period = events["period"].to_numpy()[rows]
    goal = season.is_type("goal")[rows]
    marker = season.is_type(*MARKERS)[rows]
    ends = goal | marker | season.is_type("penalty")[rows]
    opens = np.append(True, ends[:-1] | (game[1:] != game[:-1]) | (period[1:] != period[:-1]))

    # An event takes up to three steps: the empty sequence, a goal's shot, and the event itself.
    source = np.repeat(np.arange(len(rows)), 1 + opens + goal)
    first = np.diff(source, prepend=-1) > 0
    last = np.diff(source, append=len(rows)) > 0
    empty = first & opens[source]
    inserted_shot = ~empty & ~last
    event = rows[source]

    types = events["type"].cat.set_categories(events["type"].cat.categories.union(["shot"])).cat
    shot = types.categories.get_indexer(pd.Index(["shot"]))[0]
    kind = np.where(inserted_shot, shot, types.codes.to_numpy()[event]).astype(int)
    zone = zone_of(event_locations(season)[0])[event]
    home = season.actor_sign[event] > 0
    team_and_zone = np.where(marker[source], 0, len(ZONES) * home + zone)
    play = np.where(empty, 0, 1 + 2 * len(ZONES) * kind + team_and_zone)
    plays = ["start"] + [
        name if name in MARKERS else f"{name}({team}, {zone})"
        for name in types.categories
        for team in ("away", "home")
        for zone in ZONES
    ]

    step = np.arange(len(source))
    position = step - np.maximum.accumulate(np.where(empty, step, 0))
    context = np.stack(
        [events["home_lead"].to_numpy(), season.home_advantage, events["period"].to_numpy()], 1
    )
    rewarded = (inserted_shot | (last & ~goal[source])) if target == "shot" else last
    reward = np.where(rewarded, _event_rewards(season, target)[event], 0)
    return Walk(
        event=np.where(empty, -1, event),
        game=game[source],
        context=context[event],
        play=play,
        position=position,
        reward=reward,
        plays=plays,
    )


def _event_rewards(season: Season, target: str) -> np.ndarray:
    """(E,) +1 where the home team gets what is rewarded, -1 where the visitor does."""
    if target == "power-play":
        return _power_plays(season)
    if target == "shot":
        return season.actor_sign * season.is_type("goal", "shot")
    return season.actor_sign * season.is_type("goal")


def _power_plays(season: Season) -> np.ndarray:
    """(E,) +1 for a penalty that gives the home team a power play, -1 for one that gives the visitor one.

    A penalty gives a power play if the offender's team is worse off at the next faceoff than before it.
    """
    penalties = np.flatnonzero(season.is_type("penalty"))
    faceoffs = np.flatnonzero(season.is_type("faceoff"))
    if not (season.home_advantage.any() and len(penalties) and len(faceoffs)):
        raise ModelError("These games show no power play. Import their shifts, or choose another target.")
    restart = faceoffs[np.minimum(np.searchsorted(faceoffs, penalties), len(faceoffs) - 1)]
    game = season.events["game"].to_numpy()
    sign = season.actor_sign[penalties]
    soon = (game[restart] == game[penalties]) & (np.abs(restart - penalties) <= _PENALTY_LOOKAHEAD)
    costly = sign * (season.home_advantage[restart] - season.home_advantage[penalties]) < 0
    given = np.flatnonzero(soon & costly & (restart > penalties))
    # One whistle gives one power play. It is for the minor, not for a fight or misconduct that came with it.
    minutes = season.minutes_short[penalties[given]]
    given = given[np.argsort(np.where(minutes > 0, minutes, np.inf), kind="stable")]
    _, first_at_each_restart = np.unique(restart[given], return_index=True)
    given = given[first_at_each_restart]
    rewards = np.zeros(len(season.events), "i1")
    rewards[penalties[given]] = -sign[given]
    return rewards


def next_reward(walk: Walk) -> np.ndarray:
    """(N,) who gets the next reward of the game: +1 home, -1 visitor, 0 nobody."""
    decisive = np.flatnonzero((walk.reward != 0) | (np.diff(walk.game, append=-1) != 0))
    return walk.reward[decisive[np.searchsorted(decisive, np.arange(len(walk.game)))]]
