"""How well the ratings at the end of a season foretell the next season's goals, stint by stint.

A side's goals are regressed on the sums of its skaters' figures, less those of the opposing skaters. A slope
of 1 is right. The gain is the fall in χ² against the league's rate, with the figures taken as they are.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from models.ratings.estimate import Estimates
from models.ratings.fit import rate_players
from models.ratings.observed import Observed
from models.ratings.stints import GOALS
from models.season import FIVE_ON_FIVE
from models.season.on_ice import OnIce

CHECKS = (300, 600, 900)  # games, after which a season's ratings are also tested on its next games


class Equations(NamedTuple):
    """Normal equations, divided by the noise, with the league's rate and home ice allowed for."""

    gram: np.ndarray
    moment: np.ndarray

    def __add__(self, other):
        return Equations(self.gram + other.gram, self.moment + other.moment)

    def of(self, figures):
        return Equations(figures.T @ self.gram @ figures, figures.T @ self.moment)

    @property
    def slopes(self):
        return np.linalg.solve(self.gram, self.moment)

    @property
    def errors(self):
        return np.sqrt(np.linalg.inv(self.gram).diagonal())

    def gain(self, slopes):
        return 2 * slopes @ self.moment - slopes @ self.gram @ slopes


def total(equations):
    first, *others = equations
    return sum(others, first)


def goals(observed, strength, games=slice(None)):
    """For 2P coefficients: each player's attack, and then his defence. `strength` is 5v5 or 5v4."""
    members = observed.on_ice.players
    stints, sides = (observed.stints, (0, 1)) if strength == "5v5" else (observed.power_plays, (0,))
    skaters = members.sum(axis=0)[stints.unit]
    rows = np.isin(stints.game, np.arange(len(observed.schedule))[games])
    rows &= (skaters[0] == 5) & (skaters[1] == int(strength[-1]))

    def design(side):
        context = np.column_stack([np.ones(rows.sum()), stints.home[rows] != side])
        own, other = (members[:, stints.unit[one, rows]].T for one in (side, 1 - side))
        return sparse.hstack([own, -other, context])

    matrix = sparse.vstack([design(side) for side in sides]).tocsr()
    hours = np.tile(stints.hours[rows], len(sides))
    scored = np.concatenate([stints.counts[side, rows, GOALS] for side in sides])
    noise = scored.sum() / hours.sum()
    gram = (matrix.T @ sparse.diags_array(hours) @ matrix).toarray() / noise
    moment = matrix.T @ scored / noise
    absorbed = np.linalg.solve(gram[-2:, -2:], gram[-2:, :-2]).T
    return Equations(gram[:-2, :-2] - absorbed @ gram[-2:, :-2], moment[:-2] - absorbed @ moment[-2:])


def columns(attack=(), defence=()):
    """(2P, n) from figures (P,) of either kind. An unknown player is average."""
    attacking = [np.append(figure, 0 * figure) for figure in attack]
    defending = [np.append(0 * figure, figure) for figure in defence]
    return np.nan_to_num(np.column_stack([*attacking, *defending]))


def season_pairs(views):
    """Each season's view, and the one after it."""
    by_year = {view.entry.year: view for _, view in views}
    return [(view, by_year[year + 1]) for year, view in by_year.items() if year + 1 in by_year]


def carried(figures, before, after):
    """Rows of the season `before`, for the players of the one `after`."""
    return figures.set_axis(before.players["player_id"]).reindex(after.players["player_id"])


def next_season(views):
    rows = {}
    for strength, parts in (("5v5", ("offence", "defence")), ("5v4", ("pp", "pk"))):
        seasons = []
        for before, after in season_pairs(views):
            ratings = carried(before.frame("ratings", "rating_players"), before, after)
            attack, defence = (ratings[f"rating_{part}"] for part in parts)
            seasons.append(goals(Observed(after.on_ice), strength).of(columns([attack], [defence])))
        pooled = total(seasons)
        for part, slope, error in zip(parts, pooled.slopes, pooled.errors, strict=True):
            rows[part] = {"slope": slope, "error": error, "gain": pooled.gain(np.ones(2))}
    return pd.DataFrame(rows).T


def direct_impact(views):
    """The gain at 5v5 with and without IRL-DK's direct impact per 60, by the other seasons' slopes."""
    seasons = []
    for before, after in season_pairs(views):
        ratings = before.frame("ratings", "rating_players")
        season = before.season
        impact = before.frame("irl-dk", "events")["impact"].fillna(0) * (
            season.event_strength == FIVE_ON_FIVE
        )
        own = np.bincount(season.events["player"] + 1, impact * (season.event_side >= 0), len(ratings) + 1)[
            1:
        ]
        sums = pd.DataFrame({"own": own, "hours": ratings["hours"]})
        usual = sums.groupby(before.players["group"]).transform("sum")
        surplus = (sums["own"] - sums["hours"] * usual["own"] / usual["hours"]) / (sums["hours"] + 8)
        known = carried(ratings.assign(impact=surplus), before, after)
        figures = columns([known["rating_offence"], known["impact"]], [known["rating_defence"]])
        seasons.append(goals(Observed(after.on_ice), "5v5").of(figures))
    rows = {}
    for name, kept in (("ratings", [0, 2]), ("with impact", [0, 1, 2]), ("impact alone", [1])):
        chosen = [season.of(np.eye(3)[:, kept]) for season in seasons]
        others = [total(chosen[:number] + chosen[number + 1 :]) for number in range(len(chosen))]
        rows[name] = {"gain": sum(one.gain(rest.slopes) for one, rest in zip(chosen, others, strict=True))}
    return pd.DataFrame(rows).T


def trades(views, memory_of):
    """The slopes of the 5v5 ratings of those who changed teams, and of those who stayed."""
    found = {"between seasons": [], "within seasons": []}

    def compare(kind, ratings, old_team, observed, games):
        played = observed.player_games
        played = played[played["game"].isin(range(len(observed.schedule))[games])]
        usual_team = played.groupby("player")["team"].agg(lambda teams: teams.mode().iloc[0])
        new_team = usual_team.map(pd.Series(observed.on_ice.teams)).reindex(range(len(ratings)))
        rated = ratings["rating_net"].notna().to_numpy() & new_team.notna().to_numpy()
        moved = rated & (new_team.to_numpy() != np.asarray(old_team))
        both = columns([ratings["rating_offence"]], [ratings["rating_defence"]]).sum(axis=1)
        figures = both[:, None] * np.tile(np.column_stack([moved, ~moved]), (2, 1))
        found[kind].append((goals(observed, "5v5", games).of(figures), moved.sum()))

    for before, after in season_pairs(views):
        ratings = before.frame("ratings", "rating_players").assign(team=before.players["latest_team"])
        ratings = carried(ratings, before, after)
        compare("between seasons", ratings, ratings["team"], Observed(after.on_ice), slice(None))
    for _, view in views:
        season = view.season
        whole = Observed(view.on_ice)
        for start in (check for check in CHECKS if check < len(season.games)):
            early = OnIce(season.only_games(np.arange(len(season.games)) < start))
            observed = Observed(early, memory_of(view), view.entry.year)
            ratings = rate_players(Estimates.of_season(observed)).figures
            last_team = observed.player_games.groupby("player")["team"].last().map(pd.Series(early.teams))
            stop = None if start == CHECKS[-1] else start + CHECKS[0]
            compare("within seasons", ratings, last_team.reindex(ratings.index), whole, slice(start, stop))
    found["all"] = [*found["between seasons"], *found["within seasons"]]
    rows = {}
    for kind, tests in found.items():
        pooled = total([equations for equations, _ in tests])
        figures = [sum(moves for _, moves in tests), *pooled.slopes, *pooled.errors]
        rows[kind] = dict(zip(("moves", "moved", "stayed", "moved ±", "stayed ±"), figures, strict=True))
    return pd.DataFrame(rows).T
