"""Adjusted ratings, chemistry and forecasts, with the season before as a prior."""

from typing import Any

import pandas as pd
from sqlite_utils import Database

from hockeytui.engine.steps import Context, Result, Step
from models.season import Season
from store.catalogue import SeasonEntry, list_seasons
from store.fits import load_snapshot
from store.season_frames import load_season_frames

_REVALIDATE_AFTER = 0.1  # the change in the number of games at which stored penalties are chosen again


def prior_season(db: Database, entry: SeasonEntry) -> SeasonEntry | None:
    """The league's regular season of the year before; for playoffs, of the same year."""
    year = entry.key.season[:4]
    if not year.isdecimal():
        return None
    wanted = entry.key.season if entry.key.playoffs else f"{int(year) - 1:04d}"
    earlier = [
        other
        for other in list_seasons(db)
        if other.key.league == entry.key.league and other.key.season.startswith(wanted)
    ]
    return next((other for other in earlier if other.games_with_ice_time and not other.key.playoffs), None)


def inputs(db: Database, entry: SeasonEntry) -> dict[str, Any]:
    prior = prior_season(db, entry)
    return {"prior_revision": prior.revision if prior else ""}


def run(context: Context) -> Result:
    from models.ratings.fit import fit_ratings

    prior = prior_season(context.db, context.entry)
    revision, games = prior.revision if prior else "", context.entry.games_with_ice_time
    stored = context.run.previous("rating_spreads")
    last_season, spreads = None, {}
    if stored is not None and stored["prior_revision"][0] == revision:
        last_season = context.run.previous("rating_prior")
        if abs(games - stored["games"][0]) <= _REVALIDATE_AFTER * stored["games"][0]:
            spreads = stored.drop(columns=["prior_revision", "games"]).iloc[0].to_dict()
            games = stored["games"][0]
    if prior and last_season is None:
        context.run.stage(f"Rating {prior.key} as a prior", 0, 0)
        last_season = _rate_alone(context.db, prior)

    ratings = fit_ratings(context.season, last_season, spreads, context.run.stage)
    frames = ratings.frames()
    chosen = {"prior_revision": revision, "games": games, **ratings.summary.get("spreads", {})}
    frames["rating_spreads"] = pd.DataFrame([chosen])
    if last_season is not None:
        frames["rating_prior"] = last_season
    about = {"prior_season": prior.key.season if prior else None, "validated_on_games": int(games)}
    return Result(frames, ratings.summary | about)


def _rate_alone(db: Database, entry: SeasonEntry) -> pd.DataFrame:
    """Not its stored fit, which has a prior of its own: results must not depend on the order of fitting."""
    from models.ratings.fit import season_as_prior

    frames = load_snapshot(db, entry.id, entry.revision) or load_season_frames(db, entry.id)[1]
    return season_as_prior(Season(**frames))


STEP = Step("the adjusted ratings", run, inputs=inputs)
