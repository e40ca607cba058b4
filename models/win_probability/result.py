"""What the model gives for a season's plays."""

from typing import NamedTuple

import numpy as np


class WinChances(NamedTuple):
    """All for the home team."""

    after: np.ndarray  # (E,) each game's last play has its result: 1 or 0
    swing: np.ndarray  # (E,) what the play itself changed, without the running of the clock or the result
    pregame: np.ndarray  # (G,) at the opening faceoff
