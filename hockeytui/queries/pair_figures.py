"""The pairs paper's top pairs and Figures 1-3, as tables ready to plot. Each season is kept apart."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from hockeytui.filters import Filters
from hockeytui.queries.library import Library
from hockeytui.queries.pairs import all_pairs
from hockeytui.queries.seasons import labelled
from hockeytui.queries.selection import select_rows
from hockeytui.queries.view import SeasonView
from models.scope import Scope
from models.shared_time import LEAST_SECONDS, shared_time_sums

KINDS = ("forwards", "defence", "mixed")
SMOOTHING = 0.02
_QUANTILES = {"median": 0.5, "p75": 0.75, "p90": 0.9}
_OF_PLAYER = ("_id", "", "_position", "_goals", "_assists", "_plus_minus")
_TOP_COLUMNS = [
    *("season", "model", "strength", "kind", "place", "team"),
    *(f"player{number}{part}" for number in (1, 2) for part in _OF_PLAYER),
    *("impact_total", "toi_seconds", "toi_source", "impact_net", "net_place", "direct_impact"),
    *("league", "playoffs"),
]


def top_pairs_table(library: Library, filters: Filters, each: int = 5) -> pd.DataFrame:
    """Tables 3 and 4: the best of each kind by total impact, with their place in the league by net impact."""
    pairs = all_pairs(library, filters).dropna(subset="impact_total")
    places = (
        pairs.groupby("kind")[["impact_total", "impact_net"]].rank(method="min", ascending=False).astype(int)
    )
    pairs = select_rows(
        library, pairs.assign(place=places["impact_total"], net_place=places["impact_net"]), filters
    )
    pairs = pairs.assign(order=pd.Index(KINDS).get_indexer(pairs["kind"])).sort_values(["order", "place"])
    return pairs.groupby("kind").head(each)[_TOP_COLUMNS].reset_index(drop=True)


def shared_time_table(library: Library, filters: Filters) -> pd.DataFrame:
    """Figure 1: at each whole minute, the share of pairs with no more time together (cdf) and with more."""

    def distribution(pairs: pd.DataFrame) -> pd.DataFrame:
        seconds = np.sort(pairs["toi_seconds"].to_numpy())
        grid = np.arange(60, seconds.max(initial=0) + 60, 60)
        above = len(seconds) - np.searchsorted(seconds, grid, side="right")
        ccdf = above / max(len(seconds), 1)
        return pd.DataFrame({"toi_seconds": grid, "cdf": 1 - ccdf, "ccdf": ccdf, "n": len(seconds)})

    return _by_season(library, filters, distribution)


def time_bins_table(library: Library, filters: Filters) -> pd.DataFrame:
    """Figure 2: quantiles of impact per minute for pairs with [2ⁱ, 2ⁱ⁺¹) minutes together, by kind."""

    def quantiles(pairs: pd.DataFrame) -> pd.DataFrame:
        minutes = pairs["toi_seconds"] / 60
        low = (2 ** np.floor(np.log2(minutes))).astype(int)
        rates = pairs[["total", "net"]].div(minutes, axis=0).assign(kind=pairs["kind"], from_minutes=low)
        rates = rates.melt(["kind", "from_minutes"], var_name="figure").dropna()
        rates = pd.concat([rates.assign(kind="all"), rates[rates["kind"] != ""]])
        bins = rates.groupby(["figure", "kind", "from_minutes"])["value"]
        table = pd.DataFrame({"n": bins.size()} | {name: bins.quantile(q) for name, q in _QUANTILES.items()})
        table = table.reset_index().sort_values("figure", ascending=False, kind="stable")
        table.insert(3, "to_minutes", 2 * table["from_minutes"])
        overall = rates.groupby(["figure", "kind"])["value"].median().rename("overall_median")
        table = table.join(overall, on=["figure", "kind"])
        return table if filters.kind == "all" else table[table["kind"] != "all"]

    return _by_season(library, filters, quantiles)


def time_together_table(library: Library, filters: Filters) -> pd.DataFrame:
    """Figure 3: a row for each pair, by the fraction of their time spent together, with moving averages."""

    def curves(pairs: pd.DataFrame) -> pd.DataFrame:
        together, apart = pairs["together_seconds"], pairs["apart_seconds"].clip(lower=0)
        minutes_apart = apart.where(apart >= LEAST_SECONDS) / 60
        total, total_apart = pairs["together_total"] * 60 / together, pairs["apart_total"] / minutes_apart
        figures = {
            "total_per_minute": total,
            "together_ratio": total / total_apart.where(total_apart > 0),
            "net_gain_per_minute": pairs["together_net"] * 60 / together - pairs["apart_net"] / minutes_apart,
        }
        who = pairs[["team", "player1_id", "player1", "player2_id", "player2", "kind", "toi_seconds"]]
        table = who.assign(fraction_together=together / (together + apart / 2), **figures)
        table = table.sort_values("fraction_together", kind="stable")
        return table.join(
            table[list(figures)].ewm(alpha=SMOOTHING, ignore_na=True).mean().add_suffix("_ewma")
        )

    return _by_season(library, filters, curves)


def _by_season(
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
    sums = shared_time_sums(view.lineups, values, scope.sides(view.season))
    if view.impact is None:
        sums[[column for column in sums if not column.endswith("seconds")]] = np.nan
    pairs = pd.concat([view.pairs, sums.rename(columns={"seconds": "toi_seconds"})], axis=1)
    return pairs[pairs["together_seconds"] > 0].reset_index(drop=True)
