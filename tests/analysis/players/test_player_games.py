"""A skater's games add up to his row of the players table."""

import pandas as pd
import pytest

from hockeytui.analysis.games.breakdown import games_of
from hockeytui.analysis.ratings.stored_ratings import VALUE_COLUMNS
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.subjects import Subject
from hockeytui.core.table import get_table
from tests.leagues import run

NOT_SUMS = "per60|_pct|pdo|per_gp|^rating_|^value_|^age$|^rank$"


@pytest.mark.parametrize(
    "filters",
    [
        Filters(),
        Filters(strength="5v5", score="trailing", venue="away"),
        Filters(strength="pp", last=4),
        Filters(model="plus-minus"),
    ],
)
def test_games_add_up_to_the_season(db_copy, filters):
    run(db_copy, "fit", "--model", filters.model)
    library = Library(db_copy)
    games = get_table("player-games").build(library, filters)
    players = get_table("players").build(library, filters)
    assert set(games) - set(players) == {"game_id", "date", "opponent", "venue"}
    assert set(players) - set(games) == set(VALUE_COLUMNS)
    assert (games["games"] == 1).all()
    expected = players.set_index("player_id").select_dtypes("number").sort_index()
    expected = expected.drop(columns=expected.filter(regex=NOT_SUMS).columns)
    assert len(expected.columns) > 30
    sums = games.groupby("player_id")[list(expected)].sum(min_count=1)
    pd.testing.assert_frame_equal(sums.astype(float), expected.astype(float), atol=1e-9)


def test_a_players_games_are_those_of_his_card(small_db):
    library = Library(small_db)
    player_id = get_table("players").build(library, Filters())["player_id"][0]
    games = get_table("player-games").build(library, Filters(player=player_id))
    card = games_of(library, Filters(), Subject((player_id,)))
    columns = ["game_id", "date", "team", "opponent", "venue", "toi_seconds", "direct_impact", "cf_pct"]
    pd.testing.assert_frame_equal(games[columns], card[columns], check_dtype=False)
