"""Each game's forecast from the games before it. It is fitted only when a table asks for it."""

import pandas as pd

from hockeytui.analysis.common.earlier import birth_dates, earlier_seasons
from hockeytui.core.freshness import last_frames
from hockeytui.core.step import Context, Result, Step
from models.season import Season
from store.db.catalogue import list_games

_GAME = ["game_id", "date", "away", "home", "winner", "decided_in"]


def run(context: Context) -> Result:
    season = context.season
    walk = _by_line_ups(context) if context.entry.has_line_ups else _by_teams(context)
    parts = [
        season.games[_GAME],
        walk.drop(columns="fingerprint"),
        _starting_goalies(season),
        _baselines(context, context.entry.year),
    ]
    return Result({"predictions": pd.concat(parts, axis=1), "walk": walk})


def _by_line_ups(context: Context) -> pd.DataFrame:
    from hockeytui.analysis.ratings.past import observe, past_of
    from models.ratings.predictions import predict_games

    earlier_frame = last_frames(context.db, context.entry.id, "predictions")
    return predict_games(observe(context, past_of(context)), context.run.stage, earlier_frame("walk"))


def _by_teams(context: Context) -> pd.DataFrame:
    from hockeytui.analysis.ratings.team_form import team_form

    games = team_form(context.db, context.entry, context.others).games
    # No fingerprint matches, so a walk by line-ups never takes up this one.
    return games.reindex(context.season.games["game_id"]).reset_index(drop=True).assign(fingerprint=0)


def _starting_goalies(season: Season) -> pd.DataFrame:
    starters = season.appearances[season.appearances["starter"]].drop_duplicates(["game", "home"])
    names = starters.assign(name=starters["player"].map(season.players["name"])).set_index("game")
    columns = {"away_starter": names["name"][~names["home"]], "home_starter": names["name"][names["home"]]}
    return pd.DataFrame(columns, season.games.index).astype("str").fillna("")


def _baselines(context: Context, year: int) -> pd.DataFrame:
    """They too learn from the earlier seasons."""
    from models.evaluation.game_baselines import baseline_chances

    seasons = []
    for other in context.others:
        games = pd.DataFrame(list_games(context.db, other.id))[_GAME].fillna("")
        seasons.append(games.sort_values("date", kind="stable").assign(year=other.year))
    own = context.season.games[_GAME].assign(year=year)
    chances = baseline_chances(pd.concat([*seasons, own], ignore_index=True))
    return chances.tail(len(own)).reset_index(drop=True)


STEP = Step("the game forecasts", run, version=4, reads=earlier_seasons, inputs=birth_dates, slow=True)
