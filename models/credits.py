"""What direct impact misses: finishing, playmaking, and the other player's part in a play."""

import numpy as np
import pandas as pd

from models.box_score import sum_by_player
from models.rink import REGIONS, event_regions
from models.scope import Scope
from models.season import Season


def credit_table(
    season: Season, scope: Scope, xg: np.ndarray | None, impact: np.ndarray | None
) -> pd.DataFrame:
    """A row for each player, from (E,) `xg` and `impact`. What the feed or the models lack is unknown."""
    unknown = np.full(len(season.events), np.nan)
    xg, impact = unknown if xg is None else xg, unknown if impact is None else impact
    own, opposed = scope.events(season), scope.events(season, opponent=True)
    goal, penalty = season.is_type("goal"), season.is_type("penalty")
    block = season.is_type("blocked_shot") & ~by_teammate(season)

    def total(role: str, plays: np.ndarray, values: np.ndarray | None = None) -> pd.Series:
        values = plays if values is None else values
        recorded = plays & (season.events[role].to_numpy() >= 0) & ~np.isnan(values)
        chosen = recorded & (opposed if role == "other" else own)
        sums = sum_by_player(season, role, values * chosen)
        return pd.Series(sums if recorded.any() else np.full(len(sums), np.nan))

    assist_xg = total("assist1", goal, xg)
    return pd.DataFrame(
        {
            "ixg": total("player", season.is_action, xg),
            "finishing": total("player", season.is_action, goal - xg),
            "primary_assists": total("assist1", goal).astype("Int64"),
            "assist_xg": assist_xg + total("assist2", goal, xg).fillna(0),
            "blocks": total("other", block).astype("Int64"),
            "block_xg": total("other", block, _usual_chance(season, xg)),
            "penalties_drawn": total("other", penalty).astype("Int64"),
            "drawn_impact": total("other", penalty, -impact),
            "faceoff_loss_impact": total("other", season.is_type("faceoff"), -impact),
        }
    )


def by_teammate(season: Season) -> np.ndarray:
    """(E,) whether an event's other player is on the acting team, as when he is hit by its shot."""
    rows, events = season.appearances, season.events
    # The last column stays -1, and so answers for the player -1.
    side = np.full((len(season.games), len(season.players) + 1), -1, "i1")
    side[rows["game"], rows["player"]] = rows["home"]
    return season.is_action & (side[events["game"], events["other"]] == events["home"].to_numpy())


def _usual_chance(season: Season, xg: np.ndarray) -> np.ndarray:
    """(E,) the mean expected goals of the unblocked attempts from the same fine region."""
    return pd.Series(xg).groupby(event_regions(season, REGIONS["fine"])).transform("mean").to_numpy()
