"""Writes a report's tables."""

import sys
from pathlib import Path

import pandas as pd

from hockeytui.filters import Filters
from hockeytui.queries.library import Library


def write_report(
    library: Library, filters: Filters, tables: dict[str, pd.DataFrame], folder: Path, format: str
) -> list[Path]:
    """Write the tables, which were built under these filters, and return the files."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, frame in tables.items():
        frame.to_csv(folder / f"{name}.csv", index=False)
    return [folder / f"{name}.csv" for name in tables]


def print_table(library: Library, filters: Filters, name: str, frame: pd.DataFrame, format: str) -> None:
    frame.to_csv(sys.stdout, index=False)
