"""The Big Data Cup's games, against plain recounts of their files."""

import numpy as np
import pandas as pd
import pytest

import hockeytui
from tests.shared import SAMPLES, needs_real_data

pytestmark = needs_real_data
FOLDER = SAMPLES / "big-data-cup"
_NAMES = {
    "game_date": "date",
    "player_id": "player",
    "player_name": "player",
    "player_id_2": "player_2",
    "team_name": "team",
}


@pytest.fixture(scope="module")
def league(tmp_path_factory):
    """`league(year)` is a database of that year's files, as one season."""
    made = {}

    def build(year):
        if year not in made:
            made[year] = hockeytui.open(tmp_path_factory.mktemp(year) / "hockey.db")
            made[year].import_files(FOLDER / year, season="2020-21")
        return made[year]

    return build


def rows_of(year, shifts=False):
    files = [file for file in sorted((FOLDER / year).iterdir()) if ("Shifts" in file.name) == shifts]
    rows = pd.concat(pd.read_csv(file, dtype=str, keep_default_na=False) for file in files)
    rows = rows.rename(columns=lambda name: name.lower().replace(" ", "_")).rename(columns=_NAMES)
    for column in {"player", "player_2"} & set(rows):
        label = rows[column].str.removesuffix(".0")
        if year >= "2025":
            label = rows["team"] + " " + ("#" + label).replace({"#Go": "goalie", "#": "unnumbered"})
        rows[column] = label
    return rows.reset_index(drop=True)


def seconds(clocks):
    return clocks.map(lambda clock: 60 * int(clock[:-3]) + int(clock[-2:]))


@pytest.mark.parametrize("year", ["2021", "2026"])
def test_completed_passes_are_a_recount(league, year):
    expected = rows_of(year).query("event == 'Play'").groupby(["player", "player_2"]).size()
    table = league(year).table("passes").query("completed > 0")
    assert table.groupby(["passer", "receiver"])["completed"].sum().to_dict() == expected.to_dict()


@pytest.mark.parametrize("year", ["2024", "2025", "2026"])
def test_ice_time_is_a_recount(league, year):
    shifts = rows_of(year, shifts=True)
    on_ice = {}
    for row, start, end in zip(
        shifts.itertuples(), seconds(shifts["start_clock"]), seconds(shifts["end_clock"]), strict=True
    ):
        on_ice.setdefault(row.player, set()).update(
            (row.date, row.period, left) for left in range(end, start)
        )
    players = league(year).table("players").set_index("name").dropna(subset="toi_seconds")
    assert len(set(on_ice) - set(players.index)) <= 2 * shifts["team"].nunique() + 2  # the goalies
    errors = players["toi_seconds"] - players.index.map(lambda name: len(on_ice[name]))
    assert errors.abs().max() <= 1  # six shifts start a second before an overtime does


@pytest.mark.parametrize("year", ["2021", "2026"])
def test_a_reward_is_learned_that_imitates_held_out_play(league, year):
    fit = league(year).table("fit").set_index("reward")
    assert fit["beta"]["irl-dk"] >= 2
    assert fit["nll"]["irl-dk"] < fit["nll"][["rule", "habit", "frequencies"]].min()


@pytest.mark.parametrize("year", ["2021", "2026"])
def test_playmakers_get_their_due(league, year):
    plays = league(year).table("plays")
    is_pass = plays["type"] == "pass"
    by_fate = plays[is_pass].groupby("completed")["impact"].mean()
    assert by_fate[True] > 0 > by_fate[False]

    is_shot = plays["type"].isin(["goal", "shot", "missed_shot", "blocked_shot"])
    sets_up = (
        is_pass & is_shot.shift(-1, fill_value=False) & (plays["receiver_id"] == plays["player_id"].shift(-1))
    )
    each = pd.DataFrame({"plays": 1, "shots": is_shot, "set_up": sets_up, "impact": plays["impact"]})
    players = each.astype(float).groupby(plays["player_id"]).sum().query("plays >= 60")
    precision = np.linalg.inv(players.corr())
    partial = -precision[2, 3] / np.sqrt(precision[2, 2] * precision[3, 3])
    assert partial >= 0.3


def test_with_shifts_pairs_have_their_measures_and_ratings(league):
    pairs = league("2026").table("pairs", min_toi=10)
    assert len(pairs) > 100
    assert pairs[["impact_net", "cf_pct", "xgf_pct", "projected_net_per60"]].notna().all().all()
