"""One team in the race: its next games, those that matter most to it, and its chance over the season."""

from dataclasses import replace

import numpy as np
import pandas as pd

from hockeytui.analysis.race.race import Race
from hockeytui.analysis.race.schedule import with_rest
from hockeytui.analysis.race.schedule_table import games_to_come, of_team
from hockeytui.analysis.race.today import race_of
from hockeytui.analysis.teams.strengths import Strengths
from hockeytui.core.charts import Chart, Curve, curves_chart
from hockeytui.core.errors import NotFitted
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from models.ratings.team_form import league_edges, unknown_team_doubt
from store.league_facts import SCHEDULED

_LEAST_SWING = 0.5  # points of percent
_DAYS_CHARTED = 16
_SEASONS_A_DAY = 1000
_GAMES_AVERAGED = 5


def next_games(library: Library, filters: Filters, team: str) -> pd.DataFrame:
    games = of_team(games_to_come(library, filters), team)
    at_home = games["home"] == team
    return games.assign(
        opponent=games["away"].where(at_home, games["home"]),
        venue=np.where(at_home, "home", "away"),
        win_pct=100 * games["home_win_probability"].where(at_home, 1 - games["home_win_probability"]),
    ).reset_index(drop=True)


def games_that_matter(race: Race, team: str) -> pd.DataFrame:
    """Of the next week's, the team's own and its rivals', by how far they can move its playoff chance."""
    number = race.record.index.tolist().index(team)
    games = race.left.iloc[: race.kept_games if race.places else 0]
    chances = 100 * race.rest.stakes(race.played, race.places, number) if race.places else np.zeros((0, 2))
    if_away, if_home = chances.clip(50 / race.n_seasons, 100 - 50 / race.n_seasons).T  # no draw proves one
    games = games.assign(
        playoff_pct_if_away_wins=if_away,
        playoff_pct_if_home_wins=if_home,
        playoff_swing=np.abs(if_home - if_away),
        better_winner=games["home"].where(if_home > if_away, games["away"]),
    )
    games = games[(games["game_status"] == SCHEDULED) & (games["playoff_swing"] >= _LEAST_SWING)]
    return games.sort_values("playoff_swing", ascending=False, ignore_index=True)


def chances_by_day(library: Library, filters: Filters) -> pd.DataFrame:
    """date, team, games and playoff_pct on some days of the season, each from the games until then alone."""
    library = library.looking_ahead()

    def build() -> pd.DataFrame:
        race = race_of(library, filters)
        days = sorted(set(race.results["date"]) - {""})
        races = {days[-1] if days else "": race}
        if days and race.places:
            forecasts = library.stored(race.entry, "predictions", "predictions")
            if forecasts is None:
                raise NotFitted("predictions", str(race.entry.key))
            earlier = days[: -1 : max(len(days) // _DAYS_CHARTED, 1)]
            races = {day: _as_it_stood(race, forecasts, day) for day in earlier} | races
        columns = ["team", "games", "playoff_pct"]
        return pd.concat(
            [one.outlook[columns].assign(date=day) for day, one in races.items()], ignore_index=True
        )

    return library.cached(filters, ("chances by day", filters.as_of, library.stamp()), build)


def _as_it_stood(race: Race, forecasts: pd.DataFrame, day: str) -> Race:
    """A team's strength is the mean of those that its last games were forecast with."""
    is_known = race.results["date"] <= day
    results = race.results[is_known]
    games = race.results[race.results["venue"] == "home"].rename(columns={"team": "home", "opponent": "away"})
    later = games.loc[games["date"] > day, ["game_id", "date", "away", "home"]].assign(game_status=SCHEDULED)
    left = pd.concat([with_rest(later.reset_index(drop=True), games[games["date"] <= day]), race.left])
    known = forecasts[forecasts["date"] <= day]
    strength = pd.Series(
        known[["away_strength", "home_strength"]].to_numpy().ravel(),
        known[["away", "home"]].to_numpy().ravel(),
    )
    recent = strength.groupby(level=0).tail(_GAMES_AVERAGED).groupby(level=0).mean()
    teams = race.strengths.teams
    # The doubt shrinks from a summer's to today's as the games are played.
    doubt = teams["doubt"] + (unknown_team_doubt() - teams["doubt"]) * (1 - is_known.mean()) ** 2
    teams = teams.assign(strength=(recent - recent.mean()).reindex(teams.index, fill_value=0.0), doubt=doubt)
    edges = league_edges(games.loc[games["date"] <= day, ["goals_allowed", "goals_scored"]].to_numpy())
    no_playoffs = race.playoff_games.iloc[:0]
    return replace(
        race,
        results=results,
        left=left,
        strengths=Strengths(teams, edges),
        playoff_games=no_playoffs,
        n_seasons=_SEASONS_A_DAY,
        kept_games=0,
    )


def chance_charts(days: pd.DataFrame) -> list[Chart]:
    """From one team's `chances_by_day`."""
    if days["playoff_pct"].count() < 3:
        return []
    curves = [
        Curve("Playoffs", days["games"], days["playoff_pct"]),
        Curve("Even", days["games"], pd.Series(50.0, days.index)),
    ]
    caption = "Simulated after each of these games, from what was known by then."
    return list(
        curves_chart("The chance of the playoffs", caption, curves, "Games played", "%", whole_x=True)
    )
