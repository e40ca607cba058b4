"""Writes a report's tables, to a folder or to standard output."""

import sys
from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from hockeytui.core.errors import UsageError
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.reports import FORMATS
from hockeytui.reports.about import About, describe
from hockeytui.reports.data_formats import to_csv, to_json
from hockeytui.reports.files import publish, safe_names, to_standard_output
from hockeytui.reports.markdown import to_markdown

_NAME_LENGTH = 60


def write_report(
    library: Library, filters: Filters, tables: dict[str, pd.DataFrame], folder: Path, format: str
) -> list[Path]:
    """Write the tables, which were built under these filters, and return the files, about.txt last."""
    return publish(folder, _render(tables, describe(library, filters, tables), format))


def file_names(tables: Iterable[str], format: str) -> list[str]:
    """Of the files that hold the tables."""
    if format in ("html", "xlsx"):
        return [f"report.{format}"]
    return [f"{stem}.{format}" for stem in safe_names(tables, _NAME_LENGTH)]


def print_table(library: Library, filters: Filters, name: str, frame: pd.DataFrame, format: str) -> None:
    content, *_ = _render({name: frame}, describe(library, filters, [name]), format).values()
    to_standard_output(content)


def check_format(format: str, for_standard_output: bool) -> None:
    if format not in FORMATS:
        raise UsageError(f"There is no format {format!r}. Choose from {', '.join(FORMATS)}.")
    if for_standard_output and format == "xlsx" and sys.stdout.isatty():
        raise UsageError("A workbook cannot be shown in a terminal. Name a folder, as in `--export report`.")


def _render(tables: dict[str, pd.DataFrame], about: About, format: str) -> dict[str, bytes]:
    """Each file's name and content."""
    check_format(format, for_standard_output=False)
    names = file_names(tables, format)
    # These two bring libraries that the other formats need not wait for.
    if format == "html":
        from hockeytui.reports.page import to_page

        return {names[0]: to_page(tables, about)}
    if format == "xlsx":
        from hockeytui.reports.workbook import to_workbook

        return {names[0]: to_workbook(tables, about)}
    files = dict(zip(names, tables, strict=True))
    if format == "md":
        return {file: to_markdown(name, tables[name], about) for file, name in files.items()}
    convert = to_csv if format == "csv" else to_json
    contents = {file: convert(tables[name]) for file, name in files.items()}
    return contents | {"about.txt": about.as_text(contents).encode()}
