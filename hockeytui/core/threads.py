"""How a fit shares the processor."""

from threadpoolctl import threadpool_limits


def one_blas_thread() -> threadpool_limits:
    """A fit's matrices are too small to gain from BLAS's threads, which would also compete with the app."""
    import scipy.linalg  # noqa: F401  # its BLAS is SciPy's own, which the limit reaches only once loaded

    return threadpool_limits(1, "blas")
