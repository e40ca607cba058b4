"""The three regressions behind a rating. Each explains a rate, in goals per 60, by the skaters on the ice.

    volume      attempts for - attempts against, at the league's goals per attempt
    pace        attempts for + attempts against, likewise
    finishing   a side's goals beyond what its attempts were worth, against the other team's goaltending

Goals are volume plus finishing, so their sum needs no calibration. Their noises are nearly independent
and very unequal, so each is shrunk by its own penalty.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from models.ratings.ridge import Design, gather
from models.ratings.stints import SCORE_STATES, Stints

COMPONENTS = ("volume", "pace", "finishing")
# Where the search for each spread starts, and where it stays if the games cannot tell. Goals per 60.
USUAL_SPREAD = {"volume": 0.25, "pace": 0.2, "finishing": 0.08}
ZONE = 0  # the first column of every context
_FREE = 10.0  # a prior so wide that it only keeps the equations solvable
_SITUATION_SD = 1.0
_RINK_SD = 0.3
GOALTENDING_SD = 0.1  # between teams: about 0.0035 of save percentage


class _Term(NamedTuple):
    """`width` columns of a design, of which each row has one."""

    value: np.ndarray | float  # (R,)
    sd: float  # of the prior; 0 for units, whose skaters have priors instead
    column: np.ndarray | int = 0  # (R,)
    width: int = 1


class Observations:
    """What the games say in one regression, before any prior. R is N, or 2N where each side has a row."""

    def __init__(self, stints: Stints, name: str, in_folds: bool) -> None:
        units, context, self.totals, self.noise = _model(stints, name)
        self.name = name
        self.hours = np.resize(stints.hours, len(self.totals))
        self.context_sd = np.concatenate([np.full(term.width, term.sd) for term in context])
        expansion = [stints.on_ice.players.T, sparse.eye_array(len(self.context_sd))]
        terms = _matrix(units, context, len(self.totals))
        self.design = Design(terms, sparse.block_diag(expansion, "csr"))
        fold = np.resize(stints.fold * in_folds, len(self.totals))
        self.evidence = gather(self.design, self.hours, self.totals, self.noise, fold)


def _model(stints: Stints, name: str) -> tuple[list[_Term], list[_Term], np.ndarray, float]:
    """The units with their signs, the context, the totals (R,), and their variance per hour."""
    worth = stints.goals_per_attempt
    zone = stints.zone
    ahead = np.sign(stints.lead)
    shots = stints.attempts * worth
    n_teams = len(stints.on_ice.teams)

    def unit(sign: int, numbers: np.ndarray) -> _Term:
        return _Term(sign, 0, numbers, len(stints.unit_hours))

    def score(sign: np.ndarray) -> _Term:
        return _Term(sign, _SITUATION_SD, np.resize(stints.score_state, len(sign)), SCORE_STATES)

    home, away = stints.unit
    if name == "volume":
        context = [_Term(zone, _FREE), _Term(1, _SITUATION_SD), score(ahead)]
        totals = shots[0] - shots[1]
        return [unit(1, home), unit(-1, away)], context, totals, stints.noise(totals, worth**2)
    if name == "pace":
        # Some rinks' scorers count more attempts than others, for both teams alike.
        rink = _Term(1, _RINK_SD, stints.team[0], n_teams)
        totals = shots[0] + shots[1]
        context = [_Term(np.abs(zone), _FREE), _Term(1, _FREE), score(np.abs(ahead)), rink]
        return [unit(1, home), unit(1, away)], context, totals, stints.noise(totals, worth**2)
    luck = stints.goals - shots
    context = [
        _Term(np.append(zone, -zone), _SITUATION_SD),
        _Term(1, _SITUATION_SD),
        score(np.append(ahead, -ahead)),
        _Term(1, GOALTENDING_SD, stints.team[::-1].ravel(), n_teams),
    ]
    return [unit(1, stints.unit.ravel())], context, luck.ravel(), stints.noise(luck[0] - luck[1], worth) / 2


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
