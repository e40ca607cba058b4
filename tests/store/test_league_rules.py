"""Each league's rules, against what the league has published."""

import pytest

from store.labels import SeasonKey
from store.league_rules import Rules, rules_of


def nhl(season, playoffs=False):
    return rules_of(SeasonKey("NHL", season, playoffs))


@pytest.mark.parametrize(
    ("season", "games"), [("2011-12", 82), ("2012-13", 48), ("2020-21", 56), ("2025-26", 82), ("2026-27", 84)]
)
def test_the_length_of_an_nhl_season(season, games):
    assert nhl(season).games == games


@pytest.mark.parametrize(
    ("season", "first"),
    [
        ("2009-10", ("points", "fewer_games", "wins")),
        ("2018-19", ("points", "fewer_games", "wins_without_shootout")),
        ("2019-20", ("points_per_game", "regulation_wins", "wins_without_shootout")),
        ("2020-21", ("points", "fewer_games", "regulation_wins")),
    ],
)
def test_what_ranks_the_nhls_teams(season, first):
    assert nhl(season).ranked_by[:3] == first


def test_the_nhls_overtime():
    assert [nhl(season).overtime_skaters for season in ("2014-15", "2015-16")] == [4, 3]
    assert [nhl(season).allows_ties for season in ("2003-04", "2005-06")] == [True, False]
    assert nhl("2023-24").has_one_overtime
    playoffs = nhl("2023-24", playoffs=True)
    assert playoffs.overtime_skaters == 5
    assert not playoffs.has_one_overtime
    assert not playoffs.always_has_shootout


def test_another_league_gets_none_of_the_nhls_rules():
    assert rules_of(SeasonKey("Club", "2026-27", False)) == Rules()
    assert not rules_of(SeasonKey("Club", "2026-27", True)).allows_ties
