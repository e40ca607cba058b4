"""How a fit shares the processor."""

import scipy.linalg  # noqa: F401  # SciPy has a BLAS of its own, which the limit reaches only once loaded
from threadpoolctl import threadpool_limits


def one_blas_thread() -> threadpool_limits:
    """A fit's matrices are too small to gain from BLAS's threads, which would also compete with the app."""
    return threadpool_limits(1, "blas")
