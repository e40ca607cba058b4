"""The race's figures in docs/results.md: `python -m tests.analysis.race.real_figures DB [STANDINGS.csv]`."""

import sys
from datetime import date, timedelta
from pathlib import Path

import numpy as np
import pandas as pd

import hockeytui

DAYS = (-1, 10, 60, 120)
ORDERS = {
    "points": "points",
    "standing": "leagueSequence",
    "conference_standing": "conferenceSequence",
    "division_standing": "divisionSequence",
    "wild_card_standing": "wildcardSequence",
}


def differences_from_official(teams, official):
    """The teams that differ, by column. The league's 0 is no place."""
    theirs = official.set_index("teamAbbrev").loc[teams["team"]]
    wrong = {
        ours: teams[ours].fillna(0).to_numpy() != theirs[name].fillna(0) for ours, name in ORDERS.items()
    }
    return {name: differs.index[differs].tolist() for name, differs in wrong.items() if differs.any()}


def forecasts(db, season, day):
    opening = date.fromisoformat(db.table("games", season=season)["date"].min())
    then = db.table("outlook", season=season, as_of=(opening + timedelta(day)).isoformat()).set_index("team")
    final = db.table("teams", season=season).set_index("team").loc[then.index]
    chance = then["playoff_pct"] / 100
    return pd.DataFrame(
        {
            "season": season,
            "day": day,
            "log_loss": -np.log(chance.where(final["holds_a_place"], 1 - chance)),
            "error": (then["projected_points"] - final["points"]).abs(),
            "squared": (then["projected_points"] - final["points"]) ** 2,
            "held": final["points"].between(then["projected_points_low"], then["projected_points_high"]),
        }
    ).astype({"held": float})


def main(path, standings=None):
    db = hockeytui.open(Path(path))
    seasons = db.seasons().query("not playoffs")["season"].tolist()
    for season, official in pd.read_csv(standings).groupby("season") if standings else ():
        if season in seasons:
            print(season, differences_from_official(db.table("teams", season=season), official) or "equal")
    rows = pd.concat(forecasts(db, season, day) for season in seasons for day in DAYS)
    print(rows.pivot_table("log_loss", "season", "day").round(3))
    print(rows.drop(columns="season").groupby("day").mean().eval("rmse = squared ** 0.5").round(3))


if __name__ == "__main__":
    main(*sys.argv[1:])
