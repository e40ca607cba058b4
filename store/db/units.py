"""Finds a season's units: the distinct sets of one team's skaters who were on the ice together."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd


class Units(NamedTuple):
    of_home: np.ndarray  # (stints,)
    of_away: np.ndarray  # (stints,)
    teams: pd.DataFrame  # a row a unit
    players: pd.DataFrame  # a row for each member of each unit


def find_units(
    stints: pd.DataFrame, games: pd.DataFrame, appearances: pd.DataFrame, player_in_slot: np.ndarray
) -> Units:
    """`player_in_slot` is (games, slots)."""
    # These four arrays hold every stint's home side, and then every stint's away side.
    stint_game = stints["game"].to_numpy()
    game = np.tile(stint_game, 2)
    team_game = np.append(stint_game, stint_game + len(games))
    masks = (stints["on_ice"].to_numpy() & _skater_masks(appearances, len(games))[:, stint_game]).ravel()
    team_codes, team_names = pd.factorize(pd.concat([games["home"], games["away"]]), sort=True)
    team = team_codes[team_game]

    # Within a game, a mask names a unit. A game has far fewer of them than sides, so only those are tagged.
    in_game, _ = pd.factorize(pd.factorize(masks)[0] * (2 * len(games)) + team_game)
    examples = _first_rows(in_game)
    tags = _tags(masks[examples], game[examples], team[examples], player_in_slot)
    unit = pd.factorize(tags)[0][in_game]

    first_seen = _first_rows(unit)
    of_home, of_away = unit.astype("i4").reshape(2, -1)
    teams = pd.DataFrame({"team": pd.Categorical.from_codes(team[first_seen], team_names)})
    return Units(of_home, of_away, teams, _members(masks[first_seen], game[first_seen], player_in_slot))


def _first_rows(numbers: np.ndarray) -> np.ndarray:
    """Where each number is first seen, given that they are numbered as they appear."""
    return np.flatnonzero(np.diff(np.maximum.accumulate(numbers), prepend=-1))


def _tags(masks: np.ndarray, game: np.ndarray, team: np.ndarray, player_in_slot: np.ndarray) -> np.ndarray:
    """A sum of random 64-bit tags identifies a team's set of players without sorting its members."""
    random = np.random.default_rng(0)
    team_tags = random.integers(0, 2**64, team.max(initial=0) + 1, np.uint64)
    player_tags = random.integers(0, 2**64, player_in_slot.max(initial=0) + 1, np.uint64)
    tags = team_tags[team]
    for rows, slots in _set_bits(masks):
        tags[rows] += player_tags[player_in_slot[game[rows], slots]]
    return tags


def _skater_masks(appearances: pd.DataFrame, games: int) -> np.ndarray:
    """(2, games) The slots of the home skaters and of the away skaters, as bits."""
    skaters = appearances[appearances["position"] != "G"]
    side = (~skaters["home"]).to_numpy("i1")
    masks = np.zeros((2, games), "i8")
    np.bitwise_or.at(masks, (side, skaters["game"].to_numpy()), 1 << skaters["slot"].to_numpy("i8"))
    return masks


def _members(masks: np.ndarray, game: np.ndarray, player_in_slot: np.ndarray) -> pd.DataFrame:
    """From each unit's mask in one game in which it played. In order of unit, and then of player."""
    keys = [np.empty(0, "i8")]  # the unit in the upper half, and the player in the lower
    for units, slots in _set_bits(masks):
        keys.append(units << 32 | player_in_slot[game[units], slots])
    ordered = np.sort(np.concatenate(keys))
    return pd.DataFrame({"unit": (ordered >> 32).astype("i4"), "player": ordered.astype("i4")})


def _set_bits(masks: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Rows and the position of their lowest bit, again and again until no bit is left."""
    rows = np.flatnonzero(masks)
    left = masks[rows]
    while len(rows):
        lowest = left & -left
        yield rows, np.bitwise_count(lowest - 1)
        left = left ^ lowest
        rows = rows[left != 0]
        left = left[left != 0]
