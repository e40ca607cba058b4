"""The figures of docs/forecasts.md, from a database of real seasons.

python -m tests.models.ratings.real_figures DATABASE [FIGURE ...]
"""

import sys
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd

import hockeytui
from hockeytui.analysis.ratings.past import stored_past
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from models.ratings.estimate import Estimates
from models.ratings.fit import fit_ratings, rate_players
from models.ratings.observed import Observed
from models.season.on_ice import OnIce, build_ledger, per60, sum_over
from models.season.scope import Scope
from tests.models.ratings import later_goals
from tests.shared import SHARED

REFERENCE = SHARED / "reference"
EARLY_GAMES = 150


def views(db):
    """Of each regular season, oldest first, with its ratings fitted."""
    for name in db.seasons().query("not playoffs")["season"]:
        db.table("projections", season=name)
        yield name, Library(db.path).view(Filters(season=name))


def pair_forecasts(db):
    """Pairs' 5v5 goal difference over the rest of a season, against its forecast and against Corsi."""
    rows = {}
    for name, view in views(db):
        season = view.season
        memory = _memory(db, view)
        for cut, games, minutes in (
            ("early", EARLY_GAMES, 30),
            ("half", season.has_ice_time.sum() // 2, 100),
        ):
            seen = np.arange(len(season.games)) < games
            before, after = (OnIce(season.only_games(part)) for part in (seen, ~seen))
            first, rest = (_pair_sums(view.on_ice, part) for part in (before, after))
            regular = (first["toi_seconds"] >= 60 * minutes) & (rest["toi_seconds"] >= 6000)
            future = per60(rest["goals_for"] - rest["goals_against"], rest["toi_seconds"])[regular]
            corsi = per60(first["attempts_for"] - first["attempts_against"], first["toi_seconds"])
            ratings, _ = fit_ratings(Observed(before, memory, int(name[:4])))
            forecast = ratings.pairs["projected_net_per60"][regular]
            slope = np.polyfit(forecast, future, 1)[0]
            rows[cut, name] = {"r": forecast.corr(future), "corsi": corsi.corr(future), "slope": slope}
    return pd.DataFrame(rows).T.sort_index()


def _memory(db, view):
    with Library(db.path).open() as connection:
        return stored_past(connection, view.entry).memory


def _pair_sums(whole, part):
    by_unit = part.by_unit(build_ledger(part.season, {}), Scope("5v5").sides(part.season))
    return sum_over(whole.pairs, by_unit)


def game_forecasts(db):
    """The log loss of each forecast, and the calibration of ours."""
    rows = {}
    for name, _ in views(db):
        market = REFERENCE / ("closing-market.csv" if name < "2022" else "market-2022-24.csv")
        scores = db.table("prediction-test", season=name, market=market).set_index("forecast")
        rows[name] = {**scores["log_loss"], **scores.loc["ratings", ["n", "calibration_slope"]]}
    return pd.DataFrame(rows).T


def projections(db):
    """How well each rival foretold the next season, for those who played in both.

    `error` is the root mean square against that season's figure. That figure remembers the earlier seasons,
    so `r` correlates with what its own games alone give. Ratings need 300 minutes at 5v5.
    """
    rows = {}
    earlier = []
    projected = None
    for name, view in views(db):
        ids = view.players["player_id"]
        figures = view.frame("ratings", "rating_players").set_axis(ids)
        if earlier and int(name[:4]) == projected["year"].iloc[0]:
            alone = rate_players(Estimates.of_season(Observed(view.on_ice))).figures.set_axis(ids)
            for column, hours in (("rating_net", 5), ("value_goals", 0)):
                rivals = _rivals(projected[column], [season[column] for season in earlier[:-4:-1]])
                rivals = rivals.reindex(ids[figures["hours"].to_numpy() >= hours])
                errors = rivals.dropna().sub(figures[column], axis=0).dropna()
                rows[column, "error", name] = np.sqrt((errors**2).mean())
                rows[column, "r", name] = rivals.dropna().corrwith(alone[column])
        else:
            earlier = []
        earlier.append(figures)
        projected = view.frame("ratings", "rating_projections").set_axis(ids).assign(year=int(name[:4]) + 1)
    return pd.DataFrame(rows).T.sort_index()


def _rivals(projected, last_seasons):
    """The latest of the `last_seasons` is first."""
    recent = pd.concat(last_seasons, axis=1)
    weights = recent.notna() * [5, 4, 3][: recent.shape[1]]
    mean = (recent * weights).sum(axis=1) / weights.sum(axis=1)
    return pd.DataFrame({"projection": projected, "last season": last_seasons[0], "weighted mean": mean})


def team_sums(db):
    """Teams' goal difference against their players' values, each shared out by his games for the team."""
    rows = {}
    for name, view in views(db):
        season = view.season
        player = season.appearances["player"].to_numpy()
        value = view.frame("ratings", "rating_players")["value_goals"].fillna(0).to_numpy()
        values = pd.Series((value / np.bincount(player))[player]).groupby(season.appearance_team).sum()
        margin = np.bincount(season.events["game"], season.is_type("goal") * season.actor_sign)
        difference = pd.Series(np.outer(margin, [-1, 1]).ravel()).groupby(season.game_teams.ravel()).sum()
        rows[name] = {
            "r": values.corr(difference),
            "slope": np.polyfit(values, difference, 1)[0],
            "mean": values.mean(),
        }
    return pd.DataFrame(rows).T


def scoring(db):
    """The root mean square error of projected points, and how often the intervals hold.

    Every figure is scaled to the length of the season that followed.
    """
    rows = {}
    earlier = {}
    for name, view in views(db):
        year = view.entry.year
        games = 2 * len(view.season.games) / len(view.on_ice.teams)
        players = db.table("players", season=name).set_index("player_id")
        if year - 1 in earlier:
            projected = earlier[year - 1].projected
            scale = games / earlier[year - 1].projected_length
            years = [past for past in range(year - 1, year - 4, -1) if past in earlier]
            recent = [earlier[past].points_a_game * games for past in years]
            rivals = _rivals(projected["projected_points"] * scale, recent).reindex(players.index).dropna()
            rows[name] = dict(np.sqrt((rivals.sub(players["points"], axis=0).dropna() ** 2).mean()))
            for figure, stem in (("points", "projected_points"), ("value_goals", "value_goals")):
                bounds = projected[[f"{stem}_low", f"{stem}_high"]].reindex(rivals.index) * scale
                rows[name][f"{figure} held"] = (
                    players[figure][rivals.index].between(*bounds.T.to_numpy()).mean()
                )
        length = view.frame("ratings", "memory_league")["season_games"].iloc[0]
        projected = db.table("projections", season=name).set_index("player_id")
        earlier[year] = _Scored(players["points"].astype(float) / games, projected, length)
    return pd.DataFrame(rows).T


class _Scored(NamedTuple):
    points_a_game: pd.Series  # of the team's
    projected: pd.DataFrame
    projected_length: float


def _surnames(names):
    """With the initial, as the references spell first names in other ways."""
    plain = names.str.normalize("NFKD").str.encode("ascii", "ignore").str.decode("ascii").str.lower()
    return plain.str[0] + plain.str.split().str[-1]


def finalists(db):
    """The rank by value at his position of each of the top three in the voting."""
    votes = pd.read_csv(REFERENCE / "award-voting.csv").query("place <= 3")
    ranks = []
    for name, view in views(db):
        value = view.frame("ratings", "rating_players")["value_goals"]
        rank = value.groupby(view.players["group"].mask(view.players["position"] == "G", "G")).rank(
            ascending=False
        )
        best = rank.groupby(_surnames(view.players["name"])).min()
        chosen = votes[votes["season"] == name]
        ranks.append(chosen.assign(rank=_surnames(chosen["name"]).map(best)))
    return pd.concat(ranks).groupby("award")["rank"].agg(["count", "median", "max"])


def goalies(db):
    """How regulars' value follows their goals saved, and the records of those whose games are all stored."""
    official = pd.read_csv(REFERENCE / "goalie-records.csv").drop_duplicates(["season", "Player"])
    names = {"GP": "games", "W": "wins", "L": "losses", "T/O": "overtime_losses", "SO": "shutouts"}
    rows = {}
    for name, view in views(db):
        ours = db.table("goalies", season=name)
        regular = ours[ours["games"] >= 20]
        theirs = official[official["season"] == name].fillna(0)
        both = ours.assign(key=_surnames(ours["name"])).merge(theirs.assign(key=_surnames(theirs["Player"])))
        if len(view.season.games) < len(db.table("games", season=name)):
            both = both[both["games"] >= both["GP"]]
        same = (both[list(names)].to_numpy() == both[list(names.values())].to_numpy()).all(axis=1)
        rows[name] = {
            "r": regular["value_goals"].corr(regular["gsax"]),
            "goalies": len(both),
            "equal": same.sum(),
        }
    return pd.DataFrame(rows).T


FIGURES = {
    "pairs": pair_forecasts,
    "games": game_forecasts,
    "projections": projections,
    "scoring": scoring,
    "teams": team_sums,
    "finalists": finalists,
    "goalies": goalies,
    "ratings": lambda db: later_goals.next_season(list(views(db))),
    "impact": lambda db: later_goals.direct_impact(list(views(db))),
    "trades": lambda db: later_goals.trades(list(views(db)), partial(_memory, db)),
}

if __name__ == "__main__":
    for wanted in sys.argv[2:] or FIGURES:
        print(FIGURES[wanted](hockeytui.open(sys.argv[1])).astype(float).round(4).to_string(), flush=True)
