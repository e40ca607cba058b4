from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from hockeytui.analysis.lines.used_lines import last_games, members_of, used_lines
from hockeytui.analysis.lines.usual_time import usual_seconds
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from models.season import FIVE_ON_FIVE
from models.season.habits import habits_of, in_playing_order


def test_a_game_s_lines_have_the_minutes_of_a_recount(small_db):
    view = Library(small_db).view(Filters())
    [game] = last_games(view, "ALD", 1)
    skaters = view.season.unit_players.groupby("unit")["player"].agg(frozenset)
    sides = view.season.sides
    seconds = Counter()
    for row in np.flatnonzero((sides.game == game) & (sides.strength == FIVE_ON_FIVE)):
        if view.season.units["team"][sides.unit[row]] == "ALD":
            seconds[skaters[sides.unit[row]]] += sides.seconds[row]

    table = used_lines(view, "ALD", [game])
    lines = members_of(view, table)
    together = [sum(time for unit, time in seconds.items() if unit >= set(line)) for line in lines]
    assert table["slot"].tolist() == ["F1", "F2", "F3", "F4", "D1", "D2", "D3"]
    assert table["together_seconds"].tolist() == pytest.approx(together, abs=1e-3)
    assert table["ice_share_pct"].sum() == pytest.approx(200)
    assert [view.players["position"][line[1]] for line in lines[:4]] == ["C"] * 4


def test_no_games_give_no_lines(small_db):
    assert used_lines(Library(small_db).view(Filters()), "ALD", []).empty


@pytest.mark.parametrize("left", [1, -1])
def test_a_side_is_where_he_plays_whichever_way_y_runs(small_season, left):
    players = small_season.players
    defence = players[players["position"] == "D"]
    switched, partner = defence.index[defence["shoots"] == "L"][:2]
    side = np.where(players["shoots"] == "L", left, -left)
    side[switched] = -left
    events = small_season.events
    season = replace(small_season, events=events.assign(y=20.0 * side[events["player"]]))
    assert in_playing_order(np.array([[switched, partner]]), habits_of(season)).tolist() == [
        [partner, switched]
    ]


def test_no_later_game_enters_a_skaters_usual_time(small_db):
    view = Library(small_db).view(Filters())
    [first, *_] = last_games(view, "ALD", 20)
    skaters = np.concatenate(members_of(view, used_lines(view, "ALD", [first])))
    sides = view.season.sides
    in_that_game = [
        sides.seconds[(sides.game == first) & view.on_ice.units_with(skater)[sides.unit]].sum()
        for skater in skaters
    ]
    assert usual_seconds(view, skaters, [first]) == pytest.approx(in_that_game)
