"""A table as a Markdown page."""

import re

import pandas as pd

from hockeytui.reports.about import About
from hockeytui.reports.sections import section_of, shown_values

# Markup within a line, and what some renderers make of maths, mentions and bare addresses.
_MARKUP = re.compile(r"[\\`*_\[\]|~$#@]|:(?=//)|(?<=www)\.", re.IGNORECASE)
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def _text(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text).translate(_ENTITIES)


def to_markdown(name: str, frame: pd.DataFrame, about: About) -> bytes:
    section = section_of(name, frame)
    columns = section.columns
    rows = [
        [_text(column.term.heading) for column in columns],
        ["--:" if column.term.is_number else ":--" for column in columns],
        *zip(*(map(_text, shown_values(column)) for column in columns), strict=True),
    ]
    blocks = [
        f"# {_text(section.title)}: {_text(about.title)}",
        _text(" · ".join(filter(None, [about.subtitle, section.description]))),
        *(f"> **{_text(notice)}**" for notice in about.notices),
        "\n".join(f"| {' | '.join(row)} |" for row in rows),
        *(["## Columns", _list(section.legend)] if section.legend else []),
        "## About this report",
        _list(about.facts),
    ]
    return ("\n\n".join(blocks) + "\n").encode()


def _list(items: list[tuple[str, str]]) -> str:
    return "\n".join(f"- **{_text(name)}**: {_text(value)}" for name, value in items)
