"""A season's line-ups with new shots, drawn from known talents: far quicker than simulating games anew.

`python -m tests.models.ratings.redrawn DATABASE` measures the intervals on its latest season's line-ups.
"""

import sys
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from models.ratings.fit import fit_ratings
from models.ratings.observed import Observed
from models.ratings.stints import even_sides, power_play_sides
from models.ratings.usage import GOALIES, groups_with_goalies
from models.season.on_ice import OnIce
from tests.leagues import load_season

XG_PER_ATTEMPT = 0.042
WORSE_SHOTS = 0.25  # as in real seasons, a defender prevents this share more goals than shots
# About what real seasons show. On-ice talents are goals per 60, penalties minors per 60, the rest shares.
SPREADS = {
    "offence": 0.13, "defence": 0.13, "conversion": 0.06, "pp": 0.3, "pk": 0.3, "drawing": 0.2,
    "discipline": 0.2, "shooting": 0.12, "saving": 0.045,
}  # fmt: skip


class Redrawn(NamedTuple):
    observed: Observed
    truth: pd.DataFrame  # each player's ratings, under their columns' names
    chemistry: np.ndarray
    pair_margin: np.ndarray


def draw_talents(season, random):
    defence = (season.players["position"] == "D").to_numpy()
    talents = pd.DataFrame({name: random.normal(0, sd, len(defence)) for name, sd in SPREADS.items()})
    talents.loc[defence, ["offence", "defence", "conversion", "drawing", "discipline"]] *= 2 / 3
    return talents


def redraw(season, talents, random, memory=None, year=0):
    on_ice = OnIce(season)
    sides = season.sides
    count = len(season.stints)
    hours = sides.seconds / 3600
    even = even_sides(season)
    up = power_play_sides(season)
    down = np.roll(up, count)
    chemistry = random.normal(0, 0.07, len(on_ice.pair_table))
    together = (on_ice.pairs.T @ chemistry / 2)[sides.unit]

    def own(name):
        return (on_ice.players.T @ talents[name].to_numpy())[sides.unit]

    def opposing(values):
        return np.roll(values, count)

    def somebody(side, weight=None):
        """A skater of each of these sides, the likelier the greater his `weight`."""
        starts = on_ice.players.indptr
        members = on_ice.players.indices
        edges = np.append([0], np.cumsum(np.ones(len(members)) if weight is None else weight[members]))
        unit = sides.unit[side]
        return members[
            np.searchsorted(edges, random.uniform(edges[starts[unit]], edges[starts[unit + 1]])) - 1
        ]

    shots = even * (2.3 + own("offence") + together - opposing(own("defence") + together))
    on_special_teams = own("pp") + own("offence") - opposing(own("pk") + own("defence"))
    shots = np.maximum(shots + up * (6.5 + on_special_teams) + down * 0.7, 0.1 * even)
    starters = season.appearances[season.appearances["starter"]]
    goalies = np.full((len(season.games), 2), -1)
    goalies[starters["game"], starters["home"].astype(int)] = starters["player"]
    facing = goalies[sides.game, (~sides.home).astype(int)]
    leakiness = random.normal(0, 0.07, len(on_ice.teams))[on_ice.unit_team[sides.opponent_unit]]
    quality = own("conversion") + leakiness - WORSE_SHOTS * opposing(own("defence"))
    boost = even * quality / np.maximum(shots, 0.1) - talents["saving"].to_numpy()[facing]

    side = np.repeat(np.arange(len(shots)), random.poisson(shots / XG_PER_ATTEMPT * hours))
    shooter = somebody(side)
    chance = XG_PER_ATTEMPT * (1 + boost[side] + talents["shooting"].to_numpy()[shooter])
    kind = np.where(random.random(len(side)) < chance, "goal", "shot")
    plays = [
        pd.DataFrame({"side": side, "type": kind, "player": shooter, "other": -1, "goalie": facing[side]})
    ]
    taking, drawing = (
        np.maximum(0.7 + rate.to_numpy(), 0.01) for rate in (-talents["discipline"], talents["drawing"])
    )
    takes, draws = ((on_ice.players.T @ rate)[sides.unit] for rate in (taking, drawing))
    side = np.repeat(np.arange(len(shots)), random.poisson(takes * opposing(draws) / 3.5 * hours))
    called = {"player": somebody(side, taking), "other": somebody((side + count) % (2 * count), drawing)}
    plays.append(pd.DataFrame({"side": side, "type": "penalty", "goalie": -1, **called}))
    events = _as_events(season, pd.concat(plays, ignore_index=True))
    xg = np.where(events["type"] == "penalty", np.nan, XG_PER_ATTEMPT)
    observed = Observed(OnIce(replace(season, events=events)), memory, year, xg)

    goals = shots * (1 + boost + own("shooting") / 5)
    margin, time = (
        on_ice.pairs @ np.bincount(sides.unit, hours * even * rate, len(season.units))
        for rate in (goals - opposing(goals), 1)
    )
    return Redrawn(observed, _true_ratings(observed, talents), chemistry, margin / np.maximum(time, 1e-9))


def _as_events(season, plays):
    side = plays.pop("side").to_numpy()
    stint = side % len(season.stints)
    stints = season.stints.iloc[stint]
    sizes = np.bincount(season.unit_players["unit"])
    columns = {
        name: stints[name].to_numpy()
        for name in ("game", "period", "home_goalie", "away_goalie", "home_lead")
    }
    columns |= {f"{team}_skaters": sizes[stints[f"{team}_unit"]] for team in ("home", "away")}
    events = plays.assign(
        **columns,
        type=plays["type"].astype("category"),
        second=stints["start"].to_numpy(),
        home=season.sides.home[side].astype(int),
        stint=stint,
        x=60.0,
        y=0.0,
        detail=pd.Series("", plays.index, "category"),
        assist1=-1,
        assist2=-1,
        minutes=2 * (plays["type"] == "penalty"),
        penalty_shot=False,
        no_shot=False,
    )
    events = events.reindex(columns=season.events.columns)
    return events.sort_values("stint", kind="stable").reset_index(drop=True)


def _true_ratings(observed, talents):
    totals = observed.player_games.groupby("player").sum().reindex(talents.index, fill_value=0)
    league = observed.game_totals.sum()
    group = groups_with_goalies(observed.on_ice.season.players["position"])

    def centred(values, exposure):
        weight = totals[exposure]
        mean = (values * weight).groupby(group).transform("sum") / weight.groupby(group).transform("sum")
        return (values - mean).where(weight > 0)

    offence = centred(
        talents["offence"] + talents["conversion"] + talents["shooting"] * 2.3 / 5, "even_hours"
    )
    defence = centred((1 + WORSE_SHOTS) * talents["defence"], "even_hours")
    minors = centred(talents["drawing"] + talents["discipline"], "hours")
    saving = centred(talents["saving"], "xg_faced").where(group == GOALIES)
    ratings = {
        "offence": offence,
        "defence": defence,
        "net": offence + defence,
        "pp": centred(talents["pp"] + talents["offence"] + talents["shooting"] * 6.5 / 5, "pp_hours"),
        "pk": centred(talents["pk"] + talents["defence"], "pk_hours"),
        "penalties": minors * league["pp_goals"] / league["minors"],
        "finishing": centred(talents["shooting"], "xg") * totals["xg"] / totals["hours"],
        "goalie": saving * league["guarded_xg"] / league["hours"],
    }
    return pd.DataFrame(ratings).add_prefix("rating_")


def covered(frame, stem, truth):
    """The share of the known truths that lie within their intervals."""
    known = pd.notna(truth) & frame[f"{stem}_low"].notna()
    return ((frame[f"{stem}_low"] <= truth) & (truth <= frame[f"{stem}_high"]))[known].mean()


def coverage(season, seed):
    """The share of each kind of 90% interval that holds the truth."""
    random = np.random.default_rng(seed)
    drawn = redraw(season, draw_talents(season, random), random)
    ratings, _ = fit_ratings(drawn.observed)
    pairs = ratings.pairs
    net = drawn.truth["rating_net"].to_numpy()
    of_pairs = {
        "chemistry": drawn.chemistry,
        "neutral": net[pairs["first"]] + net[pairs["second"]] + drawn.chemistry,
        "projected": drawn.pair_margin,
    }
    regular = (pairs["hours"] > 0.5).to_numpy()
    shares = {stem: covered(ratings.players, stem, truth) for stem, truth in drawn.truth.items()}
    return shares | {stem: covered(pairs[regular], stem, truth[regular]) for stem, truth in of_pairs.items()}


if __name__ == "__main__":
    latest = load_season(Path(sys.argv[1]))
    shares = pd.DataFrame([coverage(latest, seed) for seed in range(5)])
    print(shares.agg(["mean", "min", "max"]).round(2).T.to_string())
