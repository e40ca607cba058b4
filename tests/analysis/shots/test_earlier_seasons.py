"""What expected goals take from other seasons."""

import hockeytui
from hockeytui.demo.league import LeagueSpec
from tests.leagues import import_league

SEASONS = {
    year: LeagueSpec(teams=2, games_per_team=4, start_year=year, seed=year) for year in (2030, 2032, 2033)
}


def chances_of_2032(db, *years):
    """Each season is fitted as it arrives."""
    db.parent.mkdir()
    for year in years:
        import_league(SEASONS[year], db)
        hockeytui.open(db).table("xg-calibration", model="si")
    return hockeytui.open(db).table("xg-calibration", season="2032-33", model="si")["expected_rate"].tolist()


def test_only_earlier_seasons_count_whatever_the_order_of_imports(tmp_path):
    alone = chances_of_2032(tmp_path / "alone" / "hockey.db", 2033, 2032)
    in_order = chances_of_2032(tmp_path / "in order" / "hockey.db", 2030, 2032)
    backwards = chances_of_2032(tmp_path / "backwards" / "hockey.db", 2033, 2032, 2030)
    assert backwards == in_order != alone
