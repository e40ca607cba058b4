"""Each column's heading, format and meaning, from the TOML files in this folder.

An entry is `name = [heading, format, meaning]`. Formats: text, count, minutes (from seconds), flag, or
a Python number format such as `+.2f`.
"""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from hockeytui.text import printable

UNKNOWN = "–"


class Term(NamedTuple):
    heading: str
    format: str
    meaning: str

    @property
    def is_number(self) -> bool:
        return self.format not in ("text", "flag")

    def show(self, value: Any) -> str:
        """A value for people to read."""
        if is_missing(value):
            return UNKNOWN if self.is_number else ""
        if self.format == "flag":
            return "yes" if value else "no"
        if self.format == "text" or isinstance(value, str):
            return printable(value)
        if self.format == "minutes":
            return f"{value / 60:,.0f}" if value >= 600 else f"{value / 60:.1f}"
        return format(float(value), ",.0f" if self.format == "count" else _without_negative_zero(self.format))


def _without_negative_zero(spec: str) -> str:
    return "+z" + spec[1:] if spec.startswith("+") else "z" + spec


def is_missing(value: Any) -> bool:
    # pandas.NA refuses to be a truth value, and this module stays clear of pandas to load quickly.
    return value is None or type(value).__name__ == "NAType" or bool(value != value)


@cache
def terms() -> dict[str, Term]:
    found: dict[str, Term] = {}
    for file in sorted(files(__name__).iterdir(), key=lambda file: file.name):
        if file.name.endswith(".toml"):
            found |= {name: Term(*entry) for name, entry in tomllib.loads(file.read_text("utf-8")).items()}
    return found


def find_term(column: str) -> Term | None:
    """`player2_goals` is explained by `playerN_goals`, or else by `goals`."""
    if column in terms():
        return terms()[column]
    if match := re.fullmatch(r"player(\d)(_.+)?", column):
        number, rest = match[1], match[2] or ""
        if general := terms().get(f"playerN{rest}") or terms().get(rest[1:]):
            return general._replace(heading=f"{general.heading} {number}")
    return None


def term(column: str) -> Term:
    return find_term(column) or Term(printable(column), "text", "")
