"""The players who, at the same age, were most like a player is now."""

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist

from models.ratings.usage import GOALIES
from models.season.box_score import box_score
from models.season.goalie_games import goalie_games
from models.season.on_ice import SECONDS_PER_HOUR
from models.season.scope import Scope

if TYPE_CHECKING:
    from models.ratings.estimate import Estimates

NEAREST = 5
_AGE_GAP = 1  # years
_RATINGS = [
    f"rating_{part}" for part in ("offence", "defence", "pp", "pk", "penalties", "finishing", "goalie")
]
_USAGE = ["even_hours", "pp_hours", "pk_hours", "starts"]
_PER_GAME = ["goals", "assists", "value_goals"]
_FEWEST_GAMES = 10  # to divide by, so that one good night makes nobody a star
_LEAST_GAMES = 0.25  # of the most that anyone played that season; with fewer, a rating is mostly the prior


def season_profiles(estimates: "Estimates", figures: pd.DataFrame) -> pd.DataFrame:
    """A row for each rated player of a season: who he was, his `figures`, his usage and his scoring.

    A goalie's games are those that he played.
    """
    season = estimates.observed.on_ice.season
    group = estimates.roster.group
    in_goal = np.bincount(goalie_games(season)["player"], minlength=len(group))
    scoring = box_score(season, Scope())[["goals", "assists"]]
    numbers = pd.concat([figures, estimates.roster.usage[_USAGE], scoring], axis=1).assign(
        games=np.where(group == GOALIES, in_goal, estimates.totals["games"]),
        toi_seconds=SECONDS_PER_HOUR * estimates.totals["hours"],
    )
    profiles = pd.concat([season.players[["player_id", "name"]], numbers.astype("f4")], axis=1)
    profiles = profiles.assign(year=estimates.observed.year, group=group)
    return profiles[figures["value_goals"].notna()]


def nearest_comparables(profiles: pd.DataFrame, earlier: pd.DataFrame) -> pd.DataFrame:
    """Up to NEAREST rows for each of a season's `profiles`, nearest first, among them and the `earlier`.

    A comparable has the player's position, and his age to within a year unless the player's is unknown.
    The distance is the root mean square difference in ratings, ice time, and scoring and value per game,
    in standard deviations.
    Each row is the comparable's profile, with of_player, rank, distance and next_value_goals.
    """
    everyone = pd.concat([earlier, profiles], ignore_index=True) if len(earlier) else profiles
    following = everyone.set_index(["player_id", "year"])["value_goals"].groupby(level=[0, 1]).last()
    next_season = pd.MultiIndex.from_arrays([everyone["player_id"], everyone["year"] + 1])
    everyone = everyone.assign(next_value_goals=following.reindex(next_season).to_numpy())
    regular = everyone["games"] >= _LEAST_GAMES * everyone.groupby("year")["games"].transform("max")
    found = [everyone[:0].assign(of_player="", distance=0.0)]
    for group, players in profiles.groupby("group"):
        candidates = everyone[regular & (everyone["group"] == group)]
        distance = _distances(players, candidates)
        # More than needed, since one comparable may come with several seasons.
        columns = np.argsort(distance, axis=1, kind="stable")[:, : 4 * NEAREST]
        found.append(
            candidates.iloc[columns.ravel()].assign(
                of_player=np.repeat(players["player_id"].to_numpy(), columns.shape[1]),
                distance=np.take_along_axis(distance, columns, axis=1).ravel(),
            )
        )
    table = pd.concat(found, ignore_index=True)
    table = table[np.isfinite(table["distance"])].drop_duplicates(["of_player", "player_id"])
    table = table.assign(rank=table.groupby("of_player").cumcount() + 1)
    return table[table["rank"] <= NEAREST].reset_index(drop=True)


def _traits(profiles: pd.DataFrame) -> pd.DataFrame:
    per_game = profiles[_PER_GAME].astype(float).div(profiles["games"].clip(lower=_FEWEST_GAMES), axis=0)
    return pd.concat([profiles[[*_RATINGS, *_USAGE]], per_game], axis=1).fillna(0).astype(float)


def _distances(players: pd.DataFrame, candidates: pd.DataFrame) -> np.ndarray:
    """(players, candidates); infinite where the two may not be compared."""
    own = _traits(players)
    theirs = _traits(candidates)
    scale = theirs.std(ddof=0)
    scale = scale[scale > 1e-6]
    distance = cdist(own[scale.index] / scale, theirs[scale.index] / scale) / np.sqrt(max(len(scale), 1))
    age = players["age"].to_numpy()[:, None]
    of_age = np.isnan(age) | (np.abs(age - candidates["age"].to_numpy()) <= _AGE_GAP)
    number = pd.factorize(pd.concat([players["player_id"], candidates["player_id"]]))[0]
    himself = number[: len(players), None] == number[len(players) :]
    return np.where(of_age & ~himself, distance, np.inf)
