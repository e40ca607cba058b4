"""A skater's figures: the sums over a season, and the columns that follow from them."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from hockeytui.analysis.passes.passing_figures import passing_columns, passing_sums
from hockeytui.analysis.ratings.stored_ratings import PLAYER_COLUMNS as RATING_COLUMNS
from hockeytui.core.columns import Columns, columns_of, pick
from hockeytui.core.measures import danger_columns, measure_columns, whole_numbers
from hockeytui.core.season_view import SeasonView
from models.season.box_score import BoxScore, penalty_shot_plus, with_ice_time
from models.season.credits import COUNTED_CREDITS, CREDITS, SCORERS_COUNTS, Credits
from models.season.direct_impact import DirectImpact
from models.season.on_ice import per60
from models.season.scope import Scope
from models.season.shares import share_of
from models.season.situations import total

_SCORING = ["goals", "assists", "points", "shots", "plus_minus", "direct_impact"]
_OTHER_COUNTS = [
    "attempts", "events", "gwg", "ppg", "ppp", "shg", "shp", "pim", "faceoffs_won", "faceoffs_lost",
]  # fmt: skip


class _OwnPlays(NamedTuple):
    """What each player did himself, tallied by situation."""

    box_score: BoxScore
    credits: Credits
    impacts: DirectImpact


def _own_plays(view: SeasonView) -> _OwnPlays:
    season = view.season
    return _OwnPlays(
        view.box_score,
        Credits(season, view.xg, view.impact),
        DirectImpact(season, view.impact, view.frame(view.model, "scores")),
    )


def on_ice_sums(view: SeasonView, scope: Scope, with_team: bool = True) -> Columns:
    """(P,) the ledger's sums, and plus-minus. They are NaN for a player without known ice time."""
    on_ice = view.on_ice
    timed = view.remember("has ice time", lambda: on_ice.players.sum(axis=1) > 0)
    dressed = on_ice.player_games if with_team else None
    sums = view.on_ice_columns(scope, on_ice.players, dressed, kept_as="players")
    sums = {name: np.where(timed, values, np.nan) for name, values in sums.items()}
    penalty_shots = view.remember("penalty shots", lambda: penalty_shot_plus(view.season))
    plus = sums["plus_minus_for"] + total(penalty_shots, scope.situations(view.season))
    return sums | {"plus_minus": plus - sums["plus_minus_against"]}


def credited_sums(view: SeasonView, scope: Scope) -> Columns:
    """(P,) everything that adds up over games: the box score, on-ice sums, credits and direct impact."""
    situations = scope.situations(view.season)
    own = view.remember("own plays", lambda: _own_plays(view))
    direct = own.impacts.within(scope)
    return {
        **own.box_score.games(situations),
        **own.box_score.within(situations),
        **on_ice_sums(view, scope),
        **own.credits.within(situations),
        "direct_impact": direct.whole,
        "timed_impact": direct.timed,
        "timed_points": own.box_score.within(with_ice_time(view.season, situations), ["points"])["points"],
        **columns_of(passing_sums(view, scope)),
    }


def skater_columns(who: Columns, sums: Columns) -> Columns:
    """From the same rows of identities, with ratings and `toi_source`, and of `credited_sums`."""
    sums = sums | {name: whole_numbers(sums[name]) for name in ("plus_minus", *COUNTED_CREDITS)}
    with_shifts = sums["games_with_shifts"]
    toi_source = who["toi_source"].copy()
    toi_source[np.isnan(sums["toi_seconds"])] = ""
    return {
        **pick(who, ["player_id", "name", "team", "position"]),
        **pick(sums, ["games", "toi_seconds", *_SCORING]),
        "direct_impact_per60": per60(sums["timed_impact"], sums["toi_seconds"]),
        **measure_columns(sums),
        **pick(who, RATING_COLUMNS),
        **pick(sums, [*CREDITS, *_OTHER_COUNTS]),
        "faceoff_pct": share_of(sums["faceoffs_won"], sums["faceoffs_lost"]),
        "shifts_per_gp": sums["shifts"] / np.where(with_shifts > 0, with_shifts, np.nan),
        **pick(who, ["group", "label", "short"]),
        "toi_source": toi_source,
        **(columns_of(passing_columns(pd.DataFrame(sums))) if "passes" in sums else {}),
    }


def counting_columns(sums: Columns) -> Columns:
    """From `credited_sums`: high-danger chances, the rate of scoring, and what the scorers count."""
    return {
        **danger_columns(sums),
        "points_per60": per60(sums["timed_points"], sums["toi_seconds"]),
        **{name: whole_numbers(sums[name]) for name in SCORERS_COUNTS},
    }


def ranked(skaters: Columns) -> Columns:
    """With each row's place by direct impact among forwards, or among defence."""
    by_group = pd.Series(skaters["direct_impact"]).groupby(skaters["group"])
    return skaters | {"rank": whole_numbers(by_group.rank(method="min", ascending=False))}
