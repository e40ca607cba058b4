"""Who was in goal."""

import numpy as np
import pandas as pd

from models.learning.play_features import at_an_empty_net
from models.season import UNBLOCKED, Season


def goalie_facing(season: Season) -> np.ndarray:
    """(E,) the goalie who faced each unblocked attempt; -1 for an empty net or none known.

    Older feeds name no goalie on a miss. Leaving misses out would count all of the goals but only some of
    the expected goals, so a miss goes to whoever faced that team's nearest shot in the game.
    """
    events = season.events
    guarded = season.is_type(*UNBLOCKED) & season.is_action
    goalie = np.where(guarded, events["goalie"], -1)
    unnamed = guarded & (goalie < 0) & season.is_type("missed_shot") & ~at_an_empty_net(season)
    if not unnamed.any():
        return goalie
    plays = pd.DataFrame(
        {
            "clock": events["period"].astype(float) * 10_000 + events["second"],
            "side": events["game"].astype(int) * 2 + events["home"],
            "row": np.arange(len(events)),
        }
    )
    named = plays.assign(goalie=goalie)[goalie >= 0].drop(columns="row").sort_values("clock")
    nearest = pd.merge_asof(
        plays[unnamed].sort_values("clock"), named, "clock", by="side", direction="nearest"
    )
    goalie[nearest["row"]] = nearest["goalie"].fillna(-1)
    return goalie
