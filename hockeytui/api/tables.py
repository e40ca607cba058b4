"""Builds tables for a caller, with the warnings that belong to them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np
import pandas as pd

from hockeytui.analysis.common.data_gaps import coverage_note
from hockeytui.api.options import Options
from hockeytui.api.workspace import Workspace
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.table import get_table
from hockeytui.reports.about import stale_notice, stale_results, unused_filters

Frames = dict[str, pd.DataFrame]


class Built(NamedTuple):
    library: Library  # under the settings that were asked for
    frames: Frames


@contextmanager
def built_tables(workspace: Workspace, names: Sequence[str], options: Options) -> Iterator[Built]:
    """The frames may be the library's own. The database holds still until the block ends."""
    tables = {name: get_table(name) for name in names}
    steps = [step for table in tables.values() for step in table.steps(options.filters)]
    compares_models = any(table.compares_models for table in tables.values())
    looks_ahead = all(table.looks_ahead for table in tables.values())
    with workspace.fitted(options, steps, compares_models, looks_ahead) as library:
        frames = {name: table.build(library, options.filters) for name, table in tables.items()}
        workspace.reporter.warn(dict.fromkeys(_warnings(library, options.filters, frames)))
        yield Built(library, frames)


def data_warnings(library: Library, filters: Filters) -> Iterator[str]:
    """What holds for any figure of the chosen seasons."""
    entries = library.entries(filters, with_plays=False)
    if note := coverage_note(entries):
        yield f"partial data: {note}. `hockeytui coverage` has the details."
    for caveat in library.caveats(entries, filters.model):
        yield f"{caveat}."


def _warnings(library: Library, filters: Filters, frames: Frames) -> Iterator[str]:
    yield from unused_filters(filters, frames)
    yield from data_warnings(library, filters)
    unexplained = []
    for name, frame in frames.items():
        own = list(get_table(name).warnings(library, filters))
        yield from own
        if frame.empty and not own:
            unexplained.append(name)
    if unexplained:
        yield f"no rows in {', '.join(unexplained)}. Check the filters, the model, and `hockeytui coverage`."
    entries = library.entries(filters, with_plays=False)
    if stale := stale_results(library, filters, entries, frames):
        yield stale_notice(stale)


def callers_copy(frame: pd.DataFrame) -> pd.DataFrame:
    """A frame that shares nothing with the cache, and has the figures of its export."""
    columns = {name: _plain(column) for name, column in frame.reset_index(drop=True).items()}
    return pd.DataFrame(columns, copy=True)


def _plain(column: pd.Series) -> pd.Series:
    if isinstance(column.dtype, pd.CategoricalDtype):
        column = column.astype("str")
    if column.dtype == object:
        column = column.infer_objects()
    if column.dtype == np.float32:  # by way of text, or 0.1 would become 0.10000000149
        column = pd.Series(column.to_numpy().astype(str).astype(float))
    if str(column.name).endswith("_ids"):  # an empty list is known
        return column
    if pd.api.types.is_float_dtype(column):
        return column.where(np.isfinite(column))
    return column.where(column != "") if pd.api.types.is_string_dtype(column) else column
