"""A unit is one team's set of skaters, whichever slots they have in a game."""

import numpy as np
import pandas as pd

from store.db.units import find_units


def test_the_same_slots_name_other_players_in_another_game():
    games = pd.DataFrame({"home": ["A", "B"], "away": ["B", "A"]})
    # Slots 0 and 1 are the home team's. A has players 0 and 1, and B has 2 and 3.
    player_in_slot = np.array([[0, 1, 2, 3], [3, 2, 0, 1]], "i4")
    appearances = pd.DataFrame(
        {"game": [0] * 4 + [1] * 4, "slot": [0, 1, 2, 3] * 2, "home": [True, True, False, False] * 2}
    ).assign(position="C")
    stints = pd.DataFrame({"game": [0, 0, 0, 1, 1], "on_ice": [0b0101, 0b1001, 0b0000, 0b0101, 0b1110]})

    units = find_units(stints, games, appearances, player_in_slot)

    def who(unit):
        return units.teams["team"][unit], units.players["player"][units.players["unit"] == unit].tolist()

    assert list(map(who, units.of_home)) == [("A", [0]), ("A", [0]), ("A", []), ("B", [3]), ("B", [2])]
    assert list(map(who, units.of_away)) == [("B", [2]), ("B", [3]), ("B", []), ("A", [0]), ("A", [0, 1])]
    assert len(units.teams) == 6
