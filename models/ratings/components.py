"""The five regressions behind the on-ice ratings. Each explains a rate, in goals per 60, by the skaters.

    volume      shots for - shots against at 5v5, valued in goals by `League.shot_worth`
    pace        shots for + shots against, likewise
    conversion  a side's goals at 5v5 beyond what its shots were worth, against the other team's goaltending
    pp, pk      shots for - shots against on the power play, and short-handed

Goals at 5v5 are volume plus conversion, so their sum needs no calibration. Their noises are nearly
independent and very unequal, so each is shrunk by its own penalty.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse

from models.ratings.ridge import Design
from models.ratings.stints import HOURS, SCORE_STATES, Stints

ZONE = 0  # the first column of every context
LEAKINESS_SD = 0.07  # between teams, in goals per 60 that neither the shots nor the goalies explain
_FREE = 10.0  # a prior so wide that it only keeps the equations solvable
_SITUATION_SD = 1.0
_RINK_SD = 0.3
_SPECIAL_TEAM_SD = 0.7
_SKATERS = 5
# Ordinary hockey, which counts as this many hours more, so that a few plays give a sane noise.
_USUAL_HOURS = 2
_USUAL_SQUARES = np.array([[0, 0, 0, 0], [0, 100, 4.5, 4.5], [0, 4.5, 0.6, 0.6], [0, 4.5, 0.6, 4.5]])


@dataclass(frozen=True, eq=False)
class Evidence:
    """What some games say in one regression, for each of the four `stints.COUNTS`. Games add up."""

    gram: np.ndarray  # (K, K) Xᵀ·diag(hours)·X
    moments: np.ndarray  # (K, 4) Xᵀ·counts
    totals: np.ndarray  # (4,)
    squares: np.ndarray  # (4, 4) Σ c·cᵀ over each skater's counts c in each game, per skater on the ice

    def __add__(self, other: "Evidence") -> "Evidence":
        return Evidence(**{name: value + getattr(other, name) for name, value in vars(self).items()})

    def noise(self, worth: np.ndarray) -> float:
        """The variance per hour of counts·worth.

        Shots come in flurries, so it is measured on each skater's whole game rather than on stints.
        """
        surplus = worth.copy()
        surplus[HOURS] = -self.totals @ worth / max(self.totals[HOURS], 1e-9)
        squares = surplus @ (self.squares + _USUAL_HOURS * _USUAL_SQUARES) @ surplus
        return float(squares / (self.totals[HOURS] + _USUAL_HOURS))


class _Term(NamedTuple):
    """`width` columns of a design, of which each row has one."""

    value: np.ndarray | float  # (R,)
    sd: float  # of the prior; 0 for units, whose skaters have priors instead
    column: np.ndarray | int = 0  # (R,)
    width: int = 1


class Observations:
    """One regression's R rows. Its K coefficients are the P players' and then the C of the context."""

    def __init__(self, stints: Stints, units: list[_Term], context: list[_Term], counts: np.ndarray) -> None:
        self._members = stints.on_ice.players
        self._n_games = len(stints.on_ice.season.games)
        self._unit = np.asarray(units[0].column)
        self.game = np.resize(stints.game, len(counts))
        self.hours = np.resize(stints.hours, len(counts))
        self.counts = np.column_stack([self.hours, counts[:, HOURS + 1 :]])
        self.context_sd = np.concatenate([np.full(term.width, term.sd) for term in context])
        expansion = sparse.block_diag([self._members.T, sparse.eye_array(len(self.context_sd))], "csr")
        self.design = Design(_matrix(units, context, len(counts)), expansion, expansion.T.tocsr())

    def evidence(self, games: np.ndarray) -> Evidence:
        """Of the games where `games` (G,) holds."""
        rows = np.flatnonzero(games[self.game])
        design = self.design._replace(terms=self.design.terms[rows])
        counts = self.counts[rows]
        squares = self._squares[games].sum(axis=0)
        return Evidence(design.gram(self.hours[rows]), design.moment(counts), counts.sum(axis=0), squares)

    @cached_property
    def _squares(self) -> np.ndarray:
        """(G, 4, 4) each game's `Evidence.squares`."""
        n_players = self._members.shape[0]
        on_ice = self._members[:, self._unit]
        skaters = np.diff(on_ice.indptr)
        cell = np.repeat(self.game * n_players, skaters) + on_ice.indices
        shape = self._n_games * n_players, len(self.game)
        by_skater = sparse.csc_array((on_ice.data, cell, on_ice.indptr), shape) @ self.counts
        by_skater = by_skater.reshape(self._n_games, n_players, self.counts.shape[1])
        hours = np.bincount(self.game, self.hours, self._n_games)
        share = hours / np.maximum(by_skater[:, :, HOURS].sum(axis=1), 1e-9)
        return by_skater.transpose(0, 2, 1) @ by_skater * share[:, None, None]


def at_even_strength(stints: Stints) -> dict[str, Observations]:
    home, away = stints.unit
    zone = stints.zone
    ahead = np.sign(stints.lead)
    n_teams = len(stints.on_ice.teams)

    def score(sign: np.ndarray) -> _Term:
        return _Term(sign, _SITUATION_SD, np.resize(stints.score_state, len(sign)), SCORE_STATES)

    # Some rinks' scorers count more attempts than others, for both teams alike.
    rink = _Term(1, _RINK_SD, stints.team[0], n_teams)
    leakiness = _Term(1, LEAKINESS_SD, stints.team[::-1].ravel(), n_teams)
    return {
        "volume": Observations(
            stints,
            [_units(stints, home), _units(stints, away, -1)],
            [_Term(zone, _FREE), _Term(1, _SITUATION_SD), score(ahead)],
            stints.counts[0] - stints.counts[1],
        ),
        "pace": Observations(
            stints,
            [_units(stints, home), _units(stints, away)],
            [_Term(np.abs(zone), _FREE), _Term(1, _FREE), score(np.abs(ahead)), rink],
            stints.counts[0] + stints.counts[1],
        ),
        "conversion": Observations(
            stints,
            [_units(stints, stints.unit.ravel())],
            [
                _Term(np.append(zone, -zone), _SITUATION_SD),
                _Term(1, _SITUATION_SD),
                score(np.append(ahead, -ahead)),
                leakiness,
            ],
            np.concatenate(stints.counts),
        ),
    }


def on_special_teams(stints: Stints) -> dict[str, Observations]:
    """A unit meets every other team's in turn, so its opponents are allowed for as teams."""
    skaters = stints.on_ice.players.sum(axis=0)[stints.unit]
    situation = [
        _Term(stints.zone, _FREE),
        _Term(1, _FREE),
        _Term(stints.home, _SITUATION_SD),
        _Term(skaters[0] - skaters[1] > 1, _FREE),
        _Term(skaters[0] < _SKATERS, _FREE),
    ]

    def for_side(own: int, other: int) -> Observations:
        opponent = _Term(1, _SPECIAL_TEAM_SD, stints.team[other], len(stints.on_ice.teams))
        net = stints.counts[own] - stints.counts[other]
        return Observations(stints, [_units(stints, stints.unit[own])], [*situation, opponent], net)

    return {"pp": for_side(0, 1), "pk": for_side(1, 0)}


def _units(stints: Stints, numbers: np.ndarray, sign: int = 1) -> _Term:
    return _Term(sign, 0, numbers, len(stints.on_ice.unit_team))


def _matrix(units: list[_Term], context: list[_Term], n_rows: int) -> sparse.csr_array:
    """(R, U + C). The units share their columns, and each term of the context has its own."""
    ends = np.cumsum([term.width for term in (units[0], *context)])
    terms = units + context
    starts = [0] * len(units) + ends[:-1].tolist()
    values = np.empty((n_rows, len(terms)))
    columns = np.empty((n_rows, len(terms)), "i4")
    for place, (term, start) in enumerate(zip(terms, starts, strict=True)):
        values[:, place] = term.value
        columns[:, place] = np.add(start, term.column, dtype="i4")
    rows = np.arange(n_rows + 1, dtype="i4") * len(terms)
    return sparse.csr_array((values.ravel(), columns.ravel(), rows), (n_rows, ends[-1]))
