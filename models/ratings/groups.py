"""Sets of teammates of any size, and the units that hold them."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from models.season.on_ice import OnIce


class Groups(NamedTuple):
    """n groups of one size."""

    team: np.ndarray  # (n,) index into `OnIce.teams`
    members: np.ndarray  # (n, size) player rows, ascending
    units: sparse.csr_array  # (n, U) 1 where the unit has the whole group

    def only(self, rows: np.ndarray) -> "Groups":
        return Groups(self.team[rows], self.members[rows], self.units[rows])

    def dressed(self, on_ice: OnIce) -> sparse.csr_array:
        """(n, 2G) 1 where all of a group dressed for its team; columns as in `OnIce.player_games`."""
        games = sparse.csr_array(np.arange(len(on_ice.teams))[:, None] == on_ice.team_of_team_game)[self.team]
        player_games = on_ice.player_games.astype(bool).toarray()
        for players in self.members.T:
            games.data &= player_games[np.repeat(players, np.diff(games.indptr)), games.indices]
        games.eliminate_zeros()
        return games.astype(float)

    def direct(self, on_ice: OnIce, own_impact: np.ndarray) -> np.ndarray:
        """(n,) the impact of the members' own actions while together, from `OnIce.own_impact`."""
        members = on_ice.players  # its entries are the rows of `unit_players`
        own = sparse.csc_array((own_impact, members.indices, members.indptr), members.shape, float)
        by_player = self.units @ own.T
        entries = by_player.tocoo()
        is_member = (self.members[entries.row] == entries.col[:, None]).any(axis=1)
        return np.bincount(entries.row, entries.data * is_member, len(self.team)).astype(float)


def groups_of(on_ice: OnIce, size: int) -> Groups:
    """Every `size` skaters who shared a unit."""
    starts = on_ice.players.indptr
    players = on_ice.players.indices
    counts = np.diff(starts)
    units = [np.zeros(0, int)]
    members = [np.zeros((0, size), int)]
    for count in np.unique(counts[counts >= size]):
        places = np.array(list(combinations(range(count), size)))
        holders = np.flatnonzero(counts == count)
        units.append(np.repeat(holders, len(places)))
        members.append(players[starts[holders, None, None] + places].reshape(-1, size))
    unit = np.concatenate(units)
    member = np.concatenate(members)
    group = on_ice.unit_team[unit]
    for column in member.T:
        group = pd.factorize(group * on_ice.players.shape[0] + column)[0]
    example = np.zeros(group.max(initial=-1) + 1, int)
    example[group] = np.arange(len(group))
    incidence = sparse.csr_array((np.ones(len(unit)), (group, unit)), (len(example), len(counts)))
    return Groups(on_ice.unit_team[unit[example]], member[example], incidence)


def one_group(on_ice: OnIce, players: Sequence[int]) -> Groups:
    """These players, once for each team on which they shared a unit."""
    units = np.flatnonzero(on_ice.units_with(*players))
    teams, row = np.unique(on_ice.unit_team[units], return_inverse=True)
    incidence = sparse.csr_array((np.ones(len(units)), (row, units)), (len(teams), len(on_ice.unit_team)))
    return Groups(teams, np.tile(sorted(players), (len(teams), 1)), incidence)
