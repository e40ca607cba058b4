"""Wins above replacement."""

from dataclasses import replace

import numpy as np

from models.ratings.value import replacement_players
from tests.leagues import SMALL, import_league, load_season
from tests.models.plays import fit


def test_replacement_skaters_have_a_tenth_of_each_position_s_time():
    seconds = np.array([50, 4, 40, 6, 0, 95, 5.0])
    defence = np.array([0, 0, 0, 0, 0, 1, 1], bool)
    assert np.flatnonzero(replacement_players(seconds, defence)).tolist() == [1, 3, 6]


def test_war_finds_planted_skill_better_than_plus_minus_does(tmp_path):
    league = import_league(replace(SMALL, skill_sd=0.3, planted_chemistry=0), tmp_path / "skill.db")
    season = load_season(tmp_path / "skill.db")
    skill = {str(player.id): player.offence + player.defence for player in league.players}
    truth = season.players["player_id"].map(skill)
    war, plus_minus = (
        fit(name, season).scores.groupby("player")["score"].sum() for name in ("war", "plus-minus")
    )
    assert war.corr(truth) > max(plus_minus.corr(truth), 0.4)
