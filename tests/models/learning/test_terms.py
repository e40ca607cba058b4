"""A design is its terms side by side, however many rows it has."""

import numpy as np
import pandas as pd
import pytest

from models.learning.terms import curve, design_of, levels, line


@pytest.mark.parametrize("n_rows", [0, 1, 4096, 10_000])
def test_each_row_holds_its_own_values(n_rows):
    share = np.random.default_rng(0).random(n_rows)
    share[::3] = 0
    label = pd.Series(np.zeros(n_rows, int))
    design = design_of([line("x", share), curve("c", pd.Series(share), (0, 1)), levels("l", label)])

    expected = {"x": share, "c=0": 1 - share, "c=1": share, "l=": np.zeros(n_rows)}
    if n_rows:
        expected["l=0"] = np.ones(n_rows)
    assert design.names.tolist() == list(expected)
    np.testing.assert_array_equal(design.matrix.toarray(), np.column_stack(list(expected.values())))
    assert design.matrix.data.all()
