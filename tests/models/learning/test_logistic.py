import numpy as np
import pytest
from scipy import sparse

from models.learning.logistic import information


@pytest.mark.parametrize("n_rows", [0, 1, 8192, 20_000])
def test_the_information_counts_every_row_once(n_rows):
    random = np.random.default_rng(1)
    rows = random.normal(size=(n_rows, 4)) * (random.random((n_rows, 4)) < 0.5)
    weights = np.array([0.5, -1.0, 0.0, 2.0])
    chance = 1 / (1 + np.exp(-rows @ weights))
    expected = np.einsum("n,ni,nj->ij", chance * (1 - chance), rows, rows)
    np.testing.assert_allclose(information(sparse.csr_array(rows), weights), expected, atol=1e-9)
