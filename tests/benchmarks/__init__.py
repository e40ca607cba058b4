"""Benchmarks: `python -m tests.benchmarks`."""

import hockeytui.app  # noqa: F401  # before Textual, as in the real program
