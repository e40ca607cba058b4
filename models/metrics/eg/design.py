"""A season's attempts as the rows of the regression."""

import numpy as np
import pandas as pd
from scipy import sparse

from models.learning.terms import design_of
from models.metrics.eg.formula import shot_terms
from models.metrics.eg.scorers import NO_TALLIES, scorer_terms
from models.metrics.eg.shots import shot_table
from models.season import Season


class ShotDesign:
    """The `shot_table`, and its terms. Take their values from `matrix`, which adds the scorers'."""

    def __init__(self, season: Season) -> None:
        self.games = season.games
        self.shots = shot_table(season)
        # The matrix leaves out zeros, so ones hold the scorers' places at the end of each row.
        scorers = scorer_terms(self.shots, self.games, NO_TALLIES)
        places = [term._replace(values=np.ones_like(term.values)) for term in scorers]
        self.design = design_of([*shot_terms(self.shots), *places])

    def rows_of(self, first: int, end: int) -> slice:
        """The attempts of the games numbered `first` up to `end`."""
        return slice(*np.searchsorted(self.shots["game"], [first, end]))

    def matrix(self, rows: slice, tallies: pd.DataFrame) -> sparse.csr_array:
        """Those rows, with the last columns filled in by what the `rink_tallies` say of the scorers."""
        matrix = self.design.matrix[rows]  # a copy
        scorers = scorer_terms(self.shots.iloc[rows], self.games, tallies)
        for from_the_end, term in enumerate(reversed(scorers), 1):
            matrix.data[matrix.indptr[1:] - from_the_end] = term.values.ravel()
        return matrix
