"""Real data beside the checkout. Tests that need it are skipped, visibly, where it is absent."""

import os
from pathlib import Path

import pytest

SHARED = Path(os.environ.get("HOCKEYTUI_SHARED", Path(__file__).parents[2] / "shared"))
SEASONS = SHARED / "data" / "seasons"
SAMPLES = SHARED / "data" / "samples"

needs_real_data = pytest.mark.skipif(not SEASONS.is_dir(), reason="real NHL data is not in ../shared/data")
