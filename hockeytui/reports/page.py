"""The tables as one HTML page that needs no network."""

import base64
import hashlib
from collections.abc import Mapping
from importlib.resources import files
from typing import Any

import pandas as pd

from hockeytui.core.charts import Chart
from hockeytui.core.table import get_table, table_names
from hockeytui.reports.about import About
from hockeytui.reports.cells import ReportColumn
from hockeytui.reports.drawing import draw
from hockeytui.reports.sections import section_of, shown_values
from hockeytui.reports.templating import render

# The page holds every row as data but lays out only these, so that 13,000 pairs open at once.
_FIRST_ROWS = 25


def to_page(tables: Mapping[str, pd.DataFrame], about: About) -> bytes:
    script = (files("hockeytui.reports") / "templates" / "report.js").read_text("utf-8")
    script_hash = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    sections = [_section(name, frame) for name, frame in tables.items()]
    return render(
        "report.html", about=about, sections=sections, script=script, script_hash=script_hash
    ).encode()


def _section(name: str, frame: pd.DataFrame) -> dict[str, Any]:
    section = section_of(name, frame)
    texts = [shown_values(column) for column in section.columns]
    data = [
        {"name": column.name, "text": text, "keys": _sort_keys(column)}
        for column, text in zip(section.columns, texts, strict=True)
    ]
    return {
        "about": section,
        "charts": [draw(chart) for chart in _charts(name, frame)],
        "count": len(frame),
        "rows": list(zip(*(text[:_FIRST_ROWS] for text in texts), strict=True)),
        "has_minutes": any(column.name == "toi_seconds" for column in section.columns),
        "data": data,
    }


def _charts(name: str, frame: pd.DataFrame) -> list[Chart]:
    """A table's own. A view under another name gets those of every table whose columns it has."""
    tables = [name] if name in table_names() else table_names()
    return [chart for table in tables for chart in get_table(table).charts(frame)]


def _sort_keys(column: ReportColumn) -> list[float | None] | None:
    """None for text, which sorts as it reads."""
    if column.kind == "real":
        return [None if value is None else float(f"{value:.7g}") for value in column.values]
    return column.values if column.kind == "integer" else None
