"""What direct impact misses: finishing, playmaking, and the other player's part in a play."""

import numpy as np

from models.season import Season
from models.season.box_score import player_tally
from models.season.rink import REGIONS, event_regions
from models.season.situations import Tally, total

CREDITS = (
    "ixg", "finishing", "primary_assists", "assist_xg", "blocks", "block_xg", "penalties_drawn",
    "drawn_impact", "faceoff_loss_impact",
)  # fmt: skip
COUNTED_CREDITS = ("primary_assists", "blocks", "penalties_drawn")
SCORERS_COUNTS = {"hits": "hit", "giveaways": "giveaway", "takeaways": "takeaway"}  # with their plays' types


class Credits:
    """From (E,) `xg` and `impact`. What the feed or the models lack is unknown."""

    def __init__(self, season: Season, xg: np.ndarray | None, impact: np.ndarray | None) -> None:
        unknown = np.full(len(season.events), np.nan)
        xg = unknown if xg is None else xg
        conceded = unknown if impact is None else -impact
        shots = np.flatnonzero(~np.isnan(xg))
        goals = np.flatnonzero(season.is_type("goal"))
        penalties = np.flatnonzero(season.is_type("penalty"))
        faceoffs = np.flatnonzero(season.is_type("faceoff"))
        blocks = np.flatnonzero(blocked_by_opponents(season))
        self._second_assist_xg = player_tally(season, "assist2", goals, xg)
        self._tallies = {
            "ixg": player_tally(season, "player", shots, xg),
            "finishing": player_tally(season, "player", shots, season.is_type("goal") - xg),
            "primary_assists": player_tally(season, "assist1", goals),
            "assist_xg": player_tally(season, "assist1", goals, xg),
            "blocks": player_tally(season, "other", blocks),
            "block_xg": player_tally(season, "other", blocks, _usual_chance(season, xg)),
            "penalties_drawn": player_tally(season, "other", penalties),
            "drawn_impact": player_tally(season, "other", penalties, conceded),
            "faceoff_loss_impact": player_tally(season, "other", faceoffs, conceded),
        }
        for name, play in SCORERS_COUNTS.items():
            self._tallies[name] = player_tally(season, "player", np.flatnonzero(season.is_type(play)))

    def within(self, situations: np.ndarray) -> dict[str, np.ndarray]:
        """(P,) each of the CREDITS and SCORERS_COUNTS in the chosen (24G,) `situations`."""
        chosen = situations.astype(float)
        credits = {name: _if_recorded(amounts, chosen) for name, amounts in self._tallies.items()}
        credits["assist_xg"] += total(self._second_assist_xg, chosen)
        return credits


def _if_recorded(amounts: Tally, chosen: np.ndarray) -> np.ndarray:
    """NaN if no play of the season names that role, or has that value."""
    return total(amounts, chosen) if amounts.nnz else np.full(amounts.shape[0], np.nan)


def blocked_by_opponents(season: Season) -> np.ndarray:
    """(E,) blocked shots, less those that hit a teammate of the shooter."""
    plays = season.is_type("blocked_shot")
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
