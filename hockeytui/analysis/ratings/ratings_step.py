"""Ratings, values, chemistry, forecasts and projections, from this season and all the earlier ones."""

from hockeytui.analysis.common.earlier import birth_dates, earlier_seasons
from hockeytui.core.step import Context, Result, Step


def run(context: Context) -> Result:
    from hockeytui.analysis.ratings.past import named_profiles, observe, past_of
    from models.ratings.fit import fit_ratings

    past = past_of(context)
    context.run.stage("Rating the players", 0, 0)
    ratings, players = fit_ratings(observe(context, past))
    frames = {
        **ratings.frames(),
        "rating_projections": players.projections,
        "rating_profiles": named_profiles(players, context.entry, context.games),
        **players.game_model.frames(),
        **past.frames(),
        **players.memory.frames("memory"),
    }
    earlier = [other.key.season for other in context.others]
    about = {"prior_season": earlier[-1] if earlier else None, "earlier_seasons": earlier}
    return Result(frames, ratings.summary | about)


STEP = Step("the adjusted ratings", run, version=4, reads=earlier_seasons, inputs=birth_dates)
