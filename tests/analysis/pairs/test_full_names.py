"""A full name means the player, even where its words also name two teammates."""

import pandas as pd
import pytest

from hockeytui.analysis.pairs import lookup
from hockeytui.core.filters import Filters

# All fictional.
NAMES = ["Ryan Oakes", "Ryan Dunmore", "Tyler Oakes", "Mitchell Varn", "Mitch Dunmore"]
TEAMMATES = [(1, 2), (3, 4), (0, 2)]


@pytest.fixture
def find(monkeypatch):
    ids = [str(number) for number in range(len(NAMES))]
    players = pd.DataFrame({"player_id": ids, "label": NAMES, "position": "C", "games": 1})
    pairs = pd.DataFrame(
        [(ids[one], ids[other], NAMES[one], NAMES[other]) for one, other in TEAMMATES],
        columns=["player1_id", "player2_id", "player1", "player2"],
    )
    monkeypatch.setattr(lookup, "all_players", lambda *_: players.assign(team="ALD", toi_seconds=60))
    monkeypatch.setattr(lookup, "all_pairs", lambda *_: pairs.assign(team="ALD", toi_seconds=60))
    return lookup.Lookup(None, Filters()).find


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("ryan oakes", "Ryan Oakes"),
        ("mitch varn", "Mitchell Varn"),
        ("dunmore oakes", "Ryan Dunmore + Tyler Oakes"),
        ("oakes oakes", "Ryan Oakes + Tyler Oakes"),
    ],
)
def test_the_likeliest_match(find, typed, first):
    assert find(typed)["match"].iloc[0] == first
