"""What direct impact misses: finishing, playmaking, and the other player's part in a play."""

import numpy as np
import pandas as pd

from models.season import Season
from models.season.rink import REGIONS, event_regions
from models.season.scope import Scope

CREDITS = (
    "ixg", "finishing", "primary_assists", "assist_xg", "blocks", "block_xg", "penalties_drawn",
    "drawn_impact", "faceoff_loss_impact",
)  # fmt: skip


def credit_table(
    season: Season, scope: Scope, xg: np.ndarray | None, impact: np.ndarray | None
) -> pd.DataFrame:
    """The CREDITS of each player, from (E,) `xg` and `impact`. What the feed or models lack is unknown."""
    unknown = np.full(len(season.events), np.nan)
    xg = unknown if xg is None else xg
    impact = unknown if impact is None else impact
    own = scope.events(season)
    opposed = scope.events(season, opponent=True)
    goal = season.is_type("goal")
    penalty = season.is_type("penalty")
    block = _by_opponents(season, season.is_type("blocked_shot"))

    def total(role: str, plays: np.ndarray, values: np.ndarray | None = None) -> pd.Series:
        """(P,) sums of `values` (E,), or counts, of the (E,) `plays`; NaN if none names that role."""
        values = plays if values is None else values
        player = season.events[role].to_numpy()
        recorded = np.flatnonzero(plays)
        recorded = recorded[(player[recorded] >= 0) & ~np.isnan(values[recorded])]
        in_scope = opposed if role == "other" else own
        rows = recorded[in_scope[recorded]]
        sums = np.bincount(player[rows], values[rows], len(season.players))
        return pd.Series(sums if len(recorded) else np.nan, season.players.index, float)

    assist_xg = total("assist1", goal, xg)
    return pd.DataFrame(
        {
            "ixg": total("player", ~np.isnan(xg), xg),
            "finishing": total("player", ~np.isnan(xg), goal - xg),
            "primary_assists": total("assist1", goal).astype("Int64"),
            "assist_xg": assist_xg + total("assist2", goal, xg).fillna(0),
            "blocks": total("other", block).astype("Int64"),
            "block_xg": total("other", block, _usual_chance(season, xg)),
            "penalties_drawn": total("other", penalty).astype("Int64"),
            "drawn_impact": total("other", penalty, -impact),
            "faceoff_loss_impact": total("other", season.is_type("faceoff"), -impact),
        }
    )


def _by_opponents(season: Season, plays: np.ndarray) -> np.ndarray:
    """(E,) `plays`, less those whose other player is on the acting team, as when he is hit by its shot."""
    dressed = season.appearances
    rows = np.flatnonzero(plays)
    game, other, home = (season.events[name].to_numpy()[rows] for name in ("game", "other", "home"))
    # The last column stays -1, and so answers for the player -1.
    side = np.full((len(season.games), len(season.players) + 1), -1, "i1")
    side[dressed["game"], dressed["player"]] = dressed["home"]
    opposed = plays.copy()
    opposed[rows] = side[game, other] != home
    return opposed


def _usual_chance(season: Season, xg: np.ndarray) -> np.ndarray:
    """(E,) the mean expected goals of the unblocked attempts from the same fine region."""
    region = event_regions(season, REGIONS["fine"])
    known = np.flatnonzero(~np.isnan(xg))
    n_regions = len(REGIONS["fine"].names)
    total = np.bincount(region[known], xg[known], n_regions)
    count = np.bincount(region[known], minlength=n_regions)
    return (total / np.where(count > 0, count, np.nan))[region]
