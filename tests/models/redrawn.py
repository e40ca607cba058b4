"""A season's line-ups with new shots, drawn from known effects: far quicker than simulating games anew.

`python -m tests.models.redrawn DATABASE` measures the intervals on the line-ups of its latest season.
"""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from models.ratings.fit import fit_ratings
from models.ratings.priors import Skaters
from models.ratings.stints import Stints
from models.season.on_ice import OnIce
from models.season.positions import DEFENCE, GROUPS
from tests.leagues import load_season
from tests.models.plays import play

GOALS_PER_60, GOALS_PER_ATTEMPT = 2.3, 0.042


def coverage(season, seed, chemistry_sd=0.07):
    """The share of each kind of 90% interval that holds the truth."""
    random, on_ice, sides = np.random.default_rng(seed), OnIce(season), season.sides
    stints = Stints.of(OnIce(season))
    skaters = Skaters.of(stints)
    scale = np.where(skaters.group == GROUPS.index(DEFENCE), 2 / 3, 1)
    offence, defence, finishing = (skaters.centred(random.normal(0, sd * scale)) for sd in (0.15, 0.15, 0.1))
    chemistry = random.normal(0, chemistry_sd, len(on_ice.pair_table))
    leakiness = random.normal(0, 0.1, len(on_ice.teams))[on_ice.unit_team]
    together, of_unit = on_ice.pairs.T @ chemistry / 2, on_ice.players.T
    shots = GOALS_PER_60 + (of_unit @ offence + together)[sides.unit]
    shots = np.maximum(shots - (of_unit @ defence + together)[sides.opponent_unit], 0.1)
    goals = shots + (of_unit @ finishing)[sides.unit] + leakiness[sides.opponent_unit]

    side = np.repeat(np.arange(len(shots)), random.poisson(shots / GOALS_PER_ATTEMPT * sides.seconds / 3600))
    scored = random.random(len(side)) < GOALS_PER_ATTEMPT * (goals / shots)[side]
    stint = side % len(season.stints)
    events = pd.DataFrame(play("shot", x=60.0), index=range(len(side))).assign(
        type=pd.Categorical(np.where(scored, "goal", "shot")),
        home=sides.home[side].astype(int),
        stint=stint,
        game=sides.game[side],
        period=season.stints["period"].to_numpy()[stint],
        second=season.stints["start"].to_numpy()[stint],
    )
    ratings = fit_ratings(OnIce(replace(season, events=events)))

    pairs, net = ratings.pairs, offence + finishing + defence
    seconds = sides.seconds * (sides.strength == 0)
    margin, time = (
        on_ice.pairs @ np.bincount(sides.unit, seconds * rate, len(season.units))
        for rate in (goals - np.roll(goals, len(season.stints)), 1)
    )
    truths = {
        "rating_offence": (ratings.players, offence + finishing),
        "rating_defence": (ratings.players, defence),
        "rating_net": (ratings.players, net),
        "chemistry": (pairs, chemistry),
        "neutral": (pairs, net[pairs["first"]] + net[pairs["second"]] + chemistry),
        "projected": (pairs, margin / np.maximum(time, 1)),
    }
    return {
        stem: ((frame[f"{stem}_low"] <= truth) & (truth <= frame[f"{stem}_high"]))[
            frame["hours"] > 0.5
        ].mean()
        for stem, (frame, truth) in truths.items()
    }


if __name__ == "__main__":
    latest = load_season(Path(sys.argv[1]))
    shares = pd.DataFrame([coverage(latest, seed) for seed in range(20)])
    print(shares.agg(["mean", "min", "max"]).round(2).to_string())
