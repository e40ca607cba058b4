"""What the tables of the pairs paper's Figures 1-3 share: each season's pairs, kept apart."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.season_view import SeasonView
from hockeytui.core.seasons import labelled
from hockeytui.core.selection import select_rows
from models.season.scope import Scope
from models.season.shared_time import shared_time_sums


def by_season(
    library: Library, filters: Filters, build: Callable[[pd.DataFrame], pd.DataFrame]
) -> pd.DataFrame:
    parts = []
    for view in library.views(filters):
        pairs = view.remember(("shared time", filters.scope), partial(_sums, view, filters.scope))
        table = build(select_rows(library, pairs, replace(filters, watched=False)))
        parts.append(labelled(table, [view.entry], model=filters.model, strength=filters.strength))
    return pd.concat([part for part in parts if len(part)] or parts, ignore_index=True)


def _sums(view: SeasonView, scope: Scope) -> pd.DataFrame:
    """The pairs that had a minute together in at least one game."""
    own, against = (view.ledger[f"impact_{side}"].fillna(0) for side in ("for", "against"))
    values = pd.DataFrame(
        {"seconds": view.ledger["toi_seconds"], "total": own + against, "net": own - against}
    )
    sums = shared_time_sums(view.on_ice, values, scope.sides(view.season))
    if view.impact is None:
        sums[[column for column in sums.columns if not column.endswith("seconds")]] = np.nan
    pairs = pd.concat([view.pairs, sums.rename(columns={"seconds": "toi_seconds"})], axis=1)
    return pairs[pairs["together_seconds"] > 0].reset_index(drop=True)
