"""How a fit shares the processor."""

from threadpoolctl import threadpool_limits


def one_blas_thread() -> threadpool_limits:
    """A fit's matrices are too small to gain from BLAS's threads, which would also compete with the app."""
    import scipy.linalg  # SciPy has a BLAS of its own, which the limit reaches only once loaded
    import scipy.sparse  # noqa: F401  # two steps that began to import its parts at once could deadlock

    return threadpool_limits(1, "blas")
