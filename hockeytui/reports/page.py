"""The tables as one HTML page that needs no network."""

import base64
import hashlib
from collections.abc import Mapping
from importlib.resources import files
from typing import Any

import jinja2
import pandas as pd

from hockeytui.reports.about import About
from hockeytui.reports.cells import Column
from hockeytui.reports.charts import charts_of
from hockeytui.reports.sections import section_of, shown_values

# The page holds every row as data but lays out only these, so that 13,000 pairs open at once.
_FIRST_ROWS = 25


def to_page(tables: Mapping[str, pd.DataFrame], about: About) -> bytes:
    page, style, script = (
        (files(__package__) / "templates" / f"report.{kind}").read_text("utf-8")
        for kind in ("html", "css", "js")
    )
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    script_hash = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    sections = [_section(name, frame) for name, frame in tables.items()]
    template = environment.from_string(page)
    return template.render(
        about=about, sections=sections, style=style, script=script, script_hash=script_hash
    ).encode()


def _section(name: str, frame: pd.DataFrame) -> dict[str, Any]:
    section = section_of(name, frame)
    data = [{"name": one.name, "text": shown_values(one), "keys": _sort_keys(one)} for one in section.columns]
    return {
        "about": section,
        "charts": charts_of(frame),
        "count": len(frame),
        "rows": list(zip(*(column["text"][:_FIRST_ROWS] for column in data), strict=True)),  # type: ignore[index]
        "has_minutes": any(column.name == "toi_seconds" for column in section.columns),
        "data": data,
    }


def _sort_keys(column: Column) -> list[float | None] | None:
    """None for text, which sorts as it reads."""
    if column.kind == "real":
        return [value and float(f"{value:.7g}") for value in column.values]
    return column.values if column.kind == "integer" else None
