"""The table `tuning`: the states and the λ that IRL-DK tried on a feed with passes, and what it chose."""

from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd

from hockeytui.core.errors import NotFitted
from hockeytui.core.filters import Filters
from hockeytui.core.glossary import Term
from hockeytui.core.library import Library
from hockeytui.core.seasons import labelled
from hockeytui.core.table import Table

_COLUMNS = ("reward", "states", "lambda", "predicts_shots", "predicts_goals", "chosen", "state_knows")


def tuning_table(library: Library, filters: Filters) -> pd.DataFrame:
    parts = []
    for entry in library.entries(filters):
        if "irl-dk" not in library.fits(entry):
            raise NotFitted("irl-dk", str(entry.key))
        trials = library.stored(entry, "irl-dk", "trials")
        parts.append(labelled(pd.DataFrame(trials, columns=list(_COLUMNS)), [entry]))
    return pd.concat(parts, ignore_index=True)


def describe_selection(summary: Mapping[str, Any]) -> list[str]:
    """A sentence on what a fit of IRL-DK chose; none unless it learned a reward on a feed with passes."""
    if "lambda" not in summary:
        return []
    states = f"{summary['states']} states ({summary['state_knows']})"
    pull = f"λ = {summary['lambda']:g} from {summary['lambda_from']}"
    return [f"IRL-DK uses {states} and {pull}; β = {summary['beta']:.1f}."]


def _warnings(library: Library, filters: Filters) -> Iterator[str]:
    if tuning_table(library, filters).empty:
        yield "States and λ are chosen only on a feed with passes, and from three games or more."


TABLE = Table(
    "States and λ",
    "How well each choice of states and λ predicts held-out games; the simplest good one is used",
    tuning_table,
    shown=_COLUMNS,
    needs=("irl-dk",),
    terms={
        "state_knows": Term("A state knows", "text", "What tells one state from another."),
        "chosen": Term("Chosen", "flag", "Whether these states, or this λ, are the ones in use."),
    },
    warnings=_warnings,
)
