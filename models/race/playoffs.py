"""Plays the playoffs of many seasons at once. Each series is drawn from its exact chance."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from models.race.places import BYE, Places, with_byes
from models.race.series import Wins, games_in_round, host_wins
from models.ratings.edges import Edges


class Series(NamedTuple):
    """One that is known, with the games won so far."""

    teams: tuple[int, int]
    wins: tuple[int, int]


@dataclass(frozen=True, eq=False)
class Playoffs:
    places: Places
    best_of: Sequence[int]  # by round
    known: Sequence[Series] = ()  # in order of time

    def chances(
        self, merit: np.ndarray, strength: np.ndarray, edges: Edges, random: np.random.Generator
    ) -> np.ndarray:
        """(T, rounds + 1) of reaching each round, and of the title, from merits and strengths (N, T)."""
        n_seasons, n_teams = merit.shape
        taken = self._field(merit)
        slots = self.places.bracket(merit, taken)
        precedence = self.places.precedence(merit)
        is_fixed = self.places.fixed_bracket
        waiting = list(self.known)
        reached = [taken.mean(axis=0)]
        while slots[0].size > 1:
            if slots.shape[2] == 1:  # the pools have their winners
                slots = with_byes(slots[:, :, 0], slots.shape[1])[:, None]
                is_fixed = False
                precedence = merit
            elif is_fixed and slots.shape[2] == 2:
                precedence = merit
            slots = slots if is_fixed else _best_against_worst(slots, precedence)
            under_way = _seat(slots, waiting)
            first, second = slots[..., ::2], slots[..., 1::2]
            hosts_it = _rank(precedence, first) >= _rank(precedence, second)
            host, guest = np.where(hosts_it, first, second), np.where(hosts_it, second, first)
            best_of = games_in_round(self.best_of, len(reached))
            chance = _host_chance(host, guest, strength, edges, best_of, under_way)
            teams = np.concatenate([host, guest], axis=None) + 1  # so that a bye is number 0
            wins = np.bincount(teams, np.concatenate([chance, 1 - chance], axis=None), n_teams + 1)
            reached.append(wins[1:] / n_seasons)
            slots = np.where(random.random(chance.shape) < chance, host, guest)
        return np.column_stack(reached)

    def _field(self, merit: np.ndarray) -> np.ndarray:
        """(N, T). Who really plays comes before the standings, whose last tie-breaks we may have wrong."""
        taken = self.places.taken(merit)
        plays = np.isin(np.arange(merit.shape[1]), [series.teams for series in self.known])
        in_pool = np.bincount(self.places.pool, plays)
        return np.where(in_pool[self.places.pool] == self.places.count, plays, taken)


def _of(values: np.ndarray, teams: np.ndarray) -> np.ndarray:
    """Each season's values (N, T) for its teams (N, pools, n)."""
    return values[np.arange(len(values))[:, None, None], teams]


def _rank(precedence: np.ndarray, teams: np.ndarray) -> np.ndarray:
    return np.where(teams == BYE, -1, _of(precedence, teams))


def _best_against_worst(slots: np.ndarray, precedence: np.ndarray) -> np.ndarray:
    seeded = np.take_along_axis(slots, (-_rank(precedence, slots)).argsort(axis=2), axis=2)
    best = np.arange(slots.shape[2] // 2)
    return seeded[..., np.column_stack([best, -1 - best]).ravel()]


def _seat(slots: np.ndarray, waiting: list[Series]) -> list[Series]:
    """Take this round's series from those `waiting`, and make their teams neighbours.

    Some leagues let a team choose its opponent.
    """
    seated = []
    busy: set[int] = set()
    for series in list(waiting):
        first, second = (np.nonzero(slots == team) for team in series.teams)
        is_next = busy.isdisjoint(series.teams)
        busy.update(series.teams)
        if is_next and len(first[0]) == len(second[0]) == len(slots) and (first[1] == second[1]).all():
            beside = (*first[:2], first[2] ^ 1)
            slots[second], slots[beside] = slots[beside], slots[second]
            seated.append(series)
            waiting.remove(series)
    return seated


def _host_chance(
    host: np.ndarray, guest: np.ndarray, strength: np.ndarray, edges: Edges, best_of: int, known: list[Series]
) -> np.ndarray:
    own, theirs = _of(strength, host), _of(strength, guest)
    at_home = edges.win_probability(edges.home_margin(theirs, own))
    away = 1 - edges.win_probability(edges.home_margin(own, theirs))
    chance = host_wins(at_home, away, best_of, Wins(0, 0))
    for series in known:
        for team, score in zip(series.teams, (series.wins, series.wins[::-1]), strict=True):
            hosts = host == team
            chance[hosts] = host_wins(at_home[hosts], away[hosts], best_of, Wins(*score))
    return np.where(guest == BYE, 1.0, chance)
