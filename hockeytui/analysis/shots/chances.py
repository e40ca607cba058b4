"""A season's expected goals, for the tables that cannot do without them."""

import numpy as np

from hockeytui.core.errors import NotFitted
from hockeytui.core.season_view import SeasonView


def required_xg(view: SeasonView) -> np.ndarray:
    if view.xg is None:
        raise NotFitted("xg", str(view.entry.key))
    return view.xg
