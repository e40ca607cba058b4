import numpy as np
import pandas as pd
import pytest

from models.season.credits import SCORERS_COUNTS, Credits
from models.season.scope import Scope
from tests.models.plays import AWAY_DEFENCEMAN, AWAY_FORWARD, HOME_DEFENCEMAN, HOME_FORWARD, play, season_of

SEASON = season_of(
    play("goal", assist1=HOME_DEFENCEMAN),
    play("missed_shot"),
    play("blocked_shot", other=AWAY_DEFENCEMAN, away_skaters=4),
    play("blocked_shot", other=HOME_DEFENCEMAN),
    play("penalty", other=AWAY_FORWARD),
    play("faceoff", other=AWAY_FORWARD),
)
XG = np.array([0.3, 0.1, *[np.nan] * 4])
IMPACT = np.array([0.05] * 4 + [-0.09, 0.005])


def credit_table(season, scope, xg, impact):
    return pd.DataFrame(Credits(season, xg, impact).within(scope.situations(season)))


def test_each_credit_goes_to_the_right_player():
    table = credit_table(SEASON, Scope(), XG, IMPACT).astype(float)
    assert table[list(SCORERS_COUNTS)].isna().all(axis=None)  # this feed records none
    table = table.drop(columns=list(SCORERS_COUNTS)).stack()
    assert table[table != 0].to_dict() == pytest.approx(
        {
            (HOME_FORWARD, "ixg"): 0.4,
            (HOME_FORWARD, "finishing"): 0.6,
            (HOME_DEFENCEMAN, "primary_assists"): 1,
            (HOME_DEFENCEMAN, "assist_xg"): 0.3,
            (AWAY_DEFENCEMAN, "blocks"): 1,
            (AWAY_DEFENCEMAN, "block_xg"): 0.2,
            (AWAY_FORWARD, "penalties_drawn"): 1,
            (AWAY_FORWARD, "drawn_impact"): 0.09,
            (AWAY_FORWARD, "faceoff_loss_impact"): -0.005,
        }
    )


def test_a_block_of_a_power_play_shot_is_short_handed():
    blocks = {name: credit_table(SEASON, Scope(name), XG, IMPACT)["blocks"].sum() for name in ("sh", "pp")}
    assert blocks == {"sh": 1, "pp": 0}


def test_what_the_feed_or_the_models_lack_is_unknown():
    assert credit_table(season_of(play("goal"), play("penalty")), Scope(), None, None).isna().all(axis=None)
