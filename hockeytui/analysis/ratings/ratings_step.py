"""Adjusted ratings, chemistry and forecasts, with the season before as a prior."""

import pandas as pd

from hockeytui.core.freshness import latest_fits
from hockeytui.core.step import Context, Result, Step
from models.season import Season
from models.season.on_ice import OnIce
from models.settings import Settings
from store.db.catalogue import SeasonEntry
from store.db.fits import load_fit_frame, load_snapshot
from store.db.season_frames import load_season_frames

_REVALIDATE_AFTER = 0.1  # the change in the number of games at which stored penalties are chosen again


def prior_season(entry: SeasonEntry, stored: list[SeasonEntry], _: Settings) -> list[SeasonEntry]:
    """The league's regular season of the year before, if there is one; for playoffs, of the same year."""
    year = entry.key.season[:4]
    if not year.isdecimal():
        return []
    wanted = entry.key.season if entry.key.playoffs else f"{int(year) - 1:04d}"
    earlier = [
        other
        for other in stored
        if other.key.league == entry.key.league and other.key.season.startswith(wanted)
    ]
    return [other for other in earlier if other.games_with_ice_time and not other.key.playoffs][:1]


def run(context: Context) -> Result:
    from models.ratings.fit import fit_ratings

    prior = context.others[0] if context.others else None
    revision = prior.revision if prior else ""
    games = context.entry.games_with_ice_time
    stored = context.run.previous("rating_spreads")
    last_season = None
    spreads = {}
    if stored is not None and stored["prior_revision"][0] == revision:
        last_season = context.run.previous("rating_prior")
        if abs(games - stored["games"][0]) <= _REVALIDATE_AFTER * stored["games"][0]:
            spreads = {
                name: float(stored[name][0]) for name in stored.columns.drop(["prior_revision", "games"])
            }
            games = stored["games"][0]
    if prior and last_season is None:
        last_season = _as_prior(context, prior)

    ratings = fit_ratings(context.on_ice, last_season, spreads, context.run.stage)
    frames = ratings.frames()
    chosen = {"prior_revision": revision, "games": games, **ratings.summary.get("spreads", {})}
    frames["rating_spreads"] = pd.DataFrame([chosen])
    if last_season is not None:
        frames["rating_prior"] = last_season
    about = {"prior_season": prior.key.season if prior else None, "validated_on_games": int(games)}
    return Result(frames, ratings.summary | about)


def _as_prior(context: Context, entry: SeasonEntry) -> pd.DataFrame:
    """From that season's own fit if it has one, and else worked out now."""
    from models.ratings.fit import season_as_prior

    db = context.db
    fit = latest_fits(db, entry.id).get("ratings")
    if (
        fit
        and fit.revision == entry.revision
        and fit.version == STEP.version
        and (kept := load_fit_frame(db, fit.id, "rating_as_prior")) is not None
    ):
        return kept
    context.run.stage(f"Rating {entry.key} as a prior", 0, 0)
    frames = load_snapshot(db, entry.id, entry.revision) or load_season_frames(db, entry.id)[1]
    return season_as_prior(OnIce(Season(**frames)))


STEP = Step("the adjusted ratings", run, reads=prior_season)
