"""The table `shared-time`: the pairs paper's Figure 1."""

import numpy as np
import pandas as pd

from hockeytui.analysis.pairs.paper_figures import by_season
from hockeytui.core.filters import Filters
from hockeytui.core.glossary import Term
from hockeytui.core.library import Library
from hockeytui.core.table import OF_SKATERS, Table


def shared_time_table(library: Library, filters: Filters) -> pd.DataFrame:
    """Figure 1: at each whole minute, the share of pairs with no more time together (cdf) and with more."""

    def distribution(pairs: pd.DataFrame) -> pd.DataFrame:
        seconds = np.sort(pairs["toi_seconds"].to_numpy())
        grid = np.arange(60, seconds.max(initial=0) + 60, 60)
        above = len(seconds) - np.searchsorted(seconds, grid, side="right")
        ccdf = above / max(len(seconds), 1)
        return pd.DataFrame({"toi_seconds": grid, "cdf": 1 - ccdf, "ccdf": ccdf, "n": len(seconds)})

    return by_season(library, filters, distribution)


_TERMS = {
    "cdf": Term("CDF", ".3f", "The share of pairs with no more than this time together."),
    "ccdf": Term("CCDF", ".4f", "The share of pairs with more than this time together."),
}

TABLE = Table(
    "Shared ice time",
    "The distribution of pairs' time together: the pairs paper's Figure 1",
    shared_time_table,
    shown=("season", "toi_seconds", "cdf", "ccdf", "n"),
    filters=OF_SKATERS,
    terms=_TERMS,
)
