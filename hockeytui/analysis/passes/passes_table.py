"""The table `passes`: who finds whom, how often it arrives, and what it is worth."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from hockeytui.analysis.passes.passing_figures import NO_PASSES, count_columns, impact_parts
from hockeytui.core.filters import SCOPE_FILTERS, Filters
from hockeytui.core.glossary import Term
from hockeytui.core.library import Library
from hockeytui.core.measures import Summed, pool
from hockeytui.core.scales import RATE
from hockeytui.core.season_view import SeasonView
from hockeytui.core.seasons import labelled
from hockeytui.core.selection import chosen_rows, everyone_in
from hockeytui.core.table import BY_NAME, Table
from models.season.passing import pass_counts, with_bounds
from models.season.scope import Scope

_AS_A_PAIR = {
    "passer_id": "player1_id",
    "passer": "player1",
    "receiver_id": "player2_id",
    "receiver": "player2",
}
_NOBODY = "(not recorded)"


def all_passes(library: Library, filters: Filters) -> pd.DataFrame:
    """A row for each passer, receiver and team, the most valuable first."""

    def build() -> pd.DataFrame:
        parts = [_of_season(view, filters.scope) for view in library.views(filters)]
        who, sums = pool(parts, ["team", "passer_id", "receiver_id"])
        table = pd.concat([who, count_columns(sums)], axis=1).assign(
            **with_bounds("impact", sums["impact"], sums["impact_squares"]),
            impact_per_pass=sums["impact"] / sums["passes"],
            choice_impact=sums["choice_impact"],
            execution_impact=sums["execution_impact"],
        )
        if _misses_lack_receivers(table):
            table["completion_pct"] = np.nan
        table = table.sort_values(["impact", "passes"], ascending=False, kind="stable")
        return labelled(table, library.entries(filters), model=filters.model, strength=filters.strength)

    return library.cached(filters, ("passes", filters.scope), build, (filters.model,))


def passes_table(library: Library, filters: Filters) -> pd.DataFrame:
    table = all_passes(library, filters)
    chosen = chosen_rows(everyone_in(library, filters), table.rename(columns=_AS_A_PAIR), filters)
    return table[chosen].reset_index(drop=True)


def _of_season(view: SeasonView, scope: Scope) -> Summed:
    season = view.season
    rows = np.flatnonzero(season.is_type("pass") & scope.events(season))
    unknown = np.full(len(season.events), np.nan)
    values = {"impact": unknown if view.impact is None else view.impact}
    values |= {"choice_impact": unknown, "execution_impact": unknown} | impact_parts(view)
    each = pd.DataFrame(
        {name: one[rows] for name, one in (pass_counts(season) | values).items()}, dtype=float
    )
    each["impact_squares"] = each["impact"] ** 2

    game, home, passer, receiver = (
        season.events[column].to_numpy()[rows] for column in ("game", "home", "player", "receiver")
    )
    sums = each.groupby([season.game_teams[game, home], passer, receiver]).sum(min_count=1)
    who = pd.DataFrame({"team": sums.index.get_level_values(0).astype("str")})
    for level, role in enumerate(("passer", "receiver"), 1):
        players = view.players.reindex(sums.index.get_level_values(level)).reset_index(drop=True)
        who[f"{role}_id"] = players["player_id"].fillna("")
        who[role] = players["label"].fillna(_NOBODY)
    return Summed(who, sums.reset_index(drop=True))


def _misses_lack_receivers(table: pd.DataFrame) -> bool:
    """Some feeds name a receiver only where the pass arrived, which would make every pair perfect."""
    failed = table["passes"] - table["completed"]
    return bool(2 * failed[table["receiver_id"] == ""].sum() > failed.sum())


def _warnings(library: Library, filters: Filters) -> Iterator[str]:
    table = all_passes(library, filters)
    if not any(view.season.records_passes for view in library.views(filters)):
        yield NO_PASSES
    elif _misses_lack_receivers(table):
        yield "This feed does not say whom a failed pass was for, so a pair's figures leave its failures out."


_TERMS = {
    "passer_id": Term("Id", "text", "The passer's id."),
    "passer": Term("Passer", "text", "Who made the passes."),
    "passes": Term("Passes", "count", "Passes tried."),
    "completion_pct": Term("Cmp%", ".0f", "Percent of the passes that arrived.", RATE),
    "shot_assists": Term(
        "To shot", "count", "Completed passes after which the next play was the team's attempt."
    ),
    "impact_low": Term(
        "Impact low", "+.2f", "Lower end of the 90% interval of the passes' impact, in goals."
    ),
    "impact_high": Term(
        "Impact high", "+.2f", "Upper end of the 90% interval of the passes' impact, in goals."
    ),
    "impact_per_pass": Term("Per pass", "+.3f", "Mean impact of a pass, failures included, in goals."),
}

TABLE = Table(
    "Passes",
    "A row for each passer and receiver: how often it arrives, and what it is worth in goals",
    passes_table,
    shown=(
        *("passer", "receiver", "passes", "completion_pct", "impact", "shot_assists", "team", "completed"),
        *("impact_low", "impact_high", "impact_per_pass", "choice_impact", "execution_impact"),
    ),
    filters=(*SCOPE_FILTERS, *BY_NAME, "watched"),
    terms=_TERMS,
    warnings=_warnings,
)
