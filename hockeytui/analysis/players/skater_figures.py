"""A skater's figures: the sums over a season, and the columns that follow from them."""

import numpy as np
import pandas as pd

from hockeytui.analysis.passes.passing_figures import passing_columns, passing_sums
from hockeytui.analysis.ratings.stored_ratings import PLAYER_COLUMNS as RATING_COLUMNS
from hockeytui.core.measures import on_ice_measures, whole_numbers
from hockeytui.core.season_view import SeasonView
from models.season.box_score import box_score, penalty_shot_plus
from models.season.credits import CREDITS, credit_table
from models.season.direct_impact import direct_impact
from models.season.on_ice import per60
from models.season.scope import Scope
from models.season.shares import share_of

_SCORING = ["goals", "assists", "points", "shots", "plus_minus", "direct_impact"]
_OTHER_COUNTS = [
    "attempts", "events", "gwg", "ppg", "ppp", "shg", "shp", "pim", "faceoffs_won", "faceoffs_lost",
]  # fmt: skip


def player_sums(view: SeasonView, scope: Scope) -> pd.DataFrame:
    """(P,) the box score and on-ice sums. The latter are NaN for a player without known ice time."""

    def compute() -> pd.DataFrame:
        on_ice = view.on_ice
        measures = view.on_ice_sums(scope, on_ice.players, on_ice.player_games)
        measures.loc[on_ice.players.sum(axis=1) == 0] = np.nan
        plus = measures["plus_minus_for"] + penalty_shot_plus(view.season, scope)
        measures["plus_minus"] = whole_numbers(plus - measures["plus_minus_against"])
        return pd.concat([box_score(view.season, scope), measures], axis=1)

    return view.remember(("player sums", scope), compute)


def credited_sums(view: SeasonView, scope: Scope) -> pd.DataFrame:
    """(P,) everything that adds up over games: `player_sums`, the credits, and direct impact."""
    season = view.season
    scores = view.frame(view.model, "scores")
    sums = pd.concat([player_sums(view, scope), credit_table(season, scope, view.xg, view.impact)], axis=1)
    sums["direct_impact"] = direct_impact(season, scope, view.impact, scores)
    sums["timed_impact"] = direct_impact(season, scope, view.impact, scores, timed=True)
    return pd.concat([sums, passing_sums(view, scope)], axis=1)


def skater_columns(who: pd.DataFrame, sums: pd.DataFrame) -> pd.DataFrame:
    """From the same rows of identities, with ratings and `toi_source`, and of `credited_sums`."""
    measures = on_ice_measures(sums)
    columns: list[pd.DataFrame | pd.Series] = [
        who[["player_id", "name", "team", "position"]],
        sums["games"],
        measures.pop("toi_seconds"),
        sums[_SCORING],
        per60(sums["timed_impact"], sums["toi_seconds"]).rename("direct_impact_per60"),
        measures,
        who[RATING_COLUMNS],
        sums[[*CREDITS, *_OTHER_COUNTS]],
        share_of(sums["faceoffs_won"], sums["faceoffs_lost"]).rename("faceoff_pct"),
        (sums["shifts"] / sums["games_with_shifts"].replace(0, np.nan)).rename("shifts_per_gp"),
        who[["group", "label", "short"]],
        who["toi_source"].where(sums["toi_seconds"].notna(), ""),
        passing_columns(sums),
    ]
    return pd.concat(columns, axis=1)


def ranked(skaters: pd.DataFrame) -> pd.DataFrame:
    """With each row's place by direct impact among forwards, or among defence."""
    ranks = skaters.groupby("group")["direct_impact"].rank(method="min", ascending=False)
    return skaters.assign(rank=ranks.astype("Int64"))
