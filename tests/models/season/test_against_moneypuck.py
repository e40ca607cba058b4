"""Our skaters' counts beside MoneyPuck's. docs/expected-goals.md explains the differences that remain."""

from typing import NamedTuple

import numpy as np
import pandas as pd
import pytest

import hockeytui
from models.season.box_score import sum_by_player
from models.season.on_ice import OnIce, build_ledger, sum_over
from models.season.scope import Scope
from tests.leagues import load_season, run
from tests.shared import SHARED, needs_real_data

pytestmark = needs_real_data


class Tolerance(NamedTuple):
    total: float  # the largest relative difference between the sums over all skaters
    correlation: float  # the least, across skaters


COUNTED = Tolerance(0.01, 0.998)
CLOSE = Tolerance(0.025, 0.995)
SPECIAL_TEAMS = Tolerance(0.06, 0.98)
ROUGH = Tolerance(0.05, 0.98)
THEIR_NAMES = {
    "toi_seconds": "icetime",
    "goals": "I_F_goals",
    "shots": "I_F_shotsOnGoal",
    "ixg": "I_F_xGoals",
    "goals_for": "OnIce_F_goals",
    "attempts_for": "OnIce_F_shotAttempts",
    "attempts_against": "OnIce_A_shotAttempts",
    "xg_for": "OnIce_F_xGoals",
    "xg_against": "OnIce_A_xGoals",
    "penalties": "penalties",
    "penalties_drawn": "penaltiesDrawn",
}
FOLDERS = {
    "2013-14": ["2013-14"],
    "2018-19": ["2018-19", "2018-19-hockey-scraper"],
    "2023-24": ["2023-24", "2023-24-on-ice"],
}


class Sample(NamedTuple):
    name: str
    db: object
    season: object

    def players(self, strength):
        table = hockeytui.open(self.db).table("players", season=self.name, strength=strength)
        return table.set_index("player_id")

    def beside(self, ours, situation):
        """Both tables, for the skaters of whom we have every game. Some feeds are empty."""
        theirs = pd.read_csv(SHARED / "reference" / "moneypuck-skaters.csv", dtype={"playerId": str})
        chosen = (theirs["season"] == int(self.name[:4])) & (theirs["situation"] == situation)
        theirs = theirs[chosen].set_index("playerId")
        games = pd.Series(np.bincount(self.season.appearances["player"]), self.season.players["player_id"])
        theirs = theirs[theirs["games_played"] == games.reindex(theirs.index)]
        assert len(theirs) > 300
        return ours.loc[theirs.index], theirs

    def assert_agrees(self, ours, situation, **tolerances):
        ours, theirs = self.beside(ours, situation)
        for name, tolerance in tolerances.items():
            own, other = ours[name].astype(float).fillna(0), theirs[THEIR_NAMES[name]]
            assert own.sum() == pytest.approx(other.sum(), rel=tolerance.total), name
            assert own.corr(other) >= tolerance.correlation, name


@pytest.fixture(
    scope="module",
    params=["2013-14", *(pytest.param(name, marks=pytest.mark.seasons) for name in ("2018-19", "2023-24"))],
)
def sample(request, real_db, real_folder, tmp_path_factory):
    name = request.param
    if len(FOLDERS[name]) == 1:
        db = real_db(name)
    else:
        db = tmp_path_factory.mktemp(name) / "hockey.db"
        run(db, "import", *map(real_folder, FOLDERS[name]))
    return Sample(name, db, load_season(db, 0))


def test_all_strengths(sample):
    counts = dict.fromkeys(
        ("toi_seconds", "goals", "shots", "goals_for", "attempts_for", "attempts_against"), COUNTED
    )
    modelled = dict.fromkeys(("ixg", "xg_for", "xg_against"), ROUGH)
    sample.assert_agrees(sample.players("all"), "all", **counts, **modelled)


def test_five_on_five(sample):
    counts = dict.fromkeys(("shots", "attempts_for", "attempts_against"), COUNTED)
    close = dict.fromkeys(("toi_seconds", "goals", "goals_for"), CLOSE)
    modelled = dict.fromkeys(("ixg", "xg_for", "xg_against"), ROUGH)
    sample.assert_agrees(sample.players("5v5"), "5on5", **counts, **close, **modelled)


def test_share_of_expected_goals(sample):
    ours, theirs = sample.beside(sample.players("5v5"), "5on5")
    share = theirs["OnIce_F_xGoals"] / (theirs["OnIce_F_xGoals"] + theirs["OnIce_A_xGoals"])
    regulars = theirs["icetime"] >= 500 * 60
    own_share = ours["xg_for"] / (ours["xg_for"] + ours["xg_against"])
    assert own_share[regulars].corr(share) >= (0.94 if sample.name == "2023-24" else 0.97)


@pytest.mark.parametrize(("own", "opposing"), [(5, 4), (4, 5)])
def test_special_teams(sample, own, opposing):
    """Our `pp` and `sh` hold every advantage, and MoneyPuck's only five against four."""
    season = sample.season
    on_ice = OnIce(season)
    skaters = np.bincount(season.unit_players["unit"], minlength=len(season.units))
    chosen = (skaters[season.sides.unit] == own) & (skaters[season.sides.opponent_unit] == opposing)
    chosen &= np.tile(season.stints["home_goalie"] & season.stints["away_goalie"], 2)
    sums = sum_over(on_ice.players, on_ice.by_unit(build_ledger(season, {}), chosen))
    counts = dict.fromkeys(("toi_seconds", "attempts_for", "attempts_against"), SPECIAL_TEAMS)
    sample.assert_agrees(sums.set_index(season.players["player_id"]), f"{own}on{opposing}", **counts)


@pytest.mark.parametrize(("strength", "situation"), [("all", "all"), ("5v5", "5on5")])
def test_penalties(sample, strength, situation):
    """MoneyPuck leaves out misconducts."""
    season = sample.season
    counted = season.is_type("penalty") & (season.events["minutes"] < 10).to_numpy()
    counted &= Scope(strength).events(season)
    counts = {
        "penalties": sum_by_player(season, "player", counted),
        "penalties_drawn": sum_by_player(season, "other", counted),
    }
    ours = pd.DataFrame(counts, season.players["player_id"])
    taken = CLOSE if strength == "all" else ROUGH
    sample.assert_agrees(ours, situation, penalties=taken, penalties_drawn=ROUGH)
