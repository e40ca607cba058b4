"""Each column's heading, format and meaning.

A table declares the terms of the columns that it is the first to have. Those that several tables or cards
share are `TERMS` in `analysis/SUBJECT/NAME_terms.py`. A column's name has one meaning everywhere.
"""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

from hockeytui.core import discovery
from hockeytui.core.scales import UNJUDGED, Scale
from hockeytui.core.text import printable

UNKNOWN = "–"


class Term(NamedTuple):
    heading: str
    # text, count, minutes (from seconds), thousandths (.921 from 92.1), flag, or such as +.2f; or chance,
    # a percentage that is never rounded to a certainty
    format: str
    meaning: str
    scale: Scale = UNJUDGED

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
        if self.format == "thousandths":
            return f"{value / 100:.3f}".removeprefix("0")
        if self.format == "chance":
            return "<1" if 0 < value < 1 else ">99" if 99 < value < 100 else f"{value:.0f}"
        if self.format == "minutes":
            return f"{value / 60:,.0f}" if value >= 600 else f"{value / 60:.1f}"
        return format(float(value), ",.0f" if self.format == "count" else _without_negative_zero(self.format))


def _without_negative_zero(spec: str) -> str:
    return "+z" + spec[1:] if spec.startswith("+") else "z" + spec


def is_missing(value: Any) -> bool:
    # pandas.NA refuses to be a truth value, and this module stays clear of pandas to load quickly.
    return value is None or type(value).__name__ == "NAType" or bool(value != value)


def declared_terms() -> list[Mapping[str, Term]]:
    shared = [discovery.load("terms", name).TERMS for name in discovery.names_of("terms")]
    return shared + [discovery.load("table", name).TABLE.terms for name in discovery.names_of("table")]


@cache
def terms() -> dict[str, Term]:
    return {column: about for declared in declared_terms() for column, about in declared.items()}


def find_term(column: str) -> Term | None:
    """`player2_goals` is explained by `playerN_goals`, or else by `goals`."""
    if column in terms():
        return terms()[column]
    if match := re.fullmatch(r"player(\d)(_.+)?", column):
        number, rest = match[1], match[2] or ""
        if general := terms().get(f"playerN{rest}") or terms().get(rest[1:]):
            rests_on = general.scale.rests_on and general.scale.rests_on.replace("playerN", f"player{number}")
            scale = general.scale._replace(rests_on=rests_on)
            return general._replace(heading=f"{general.heading} {number}", scale=scale)
    return None


def term(column: str) -> Term:
    return find_term(column) or Term(printable(column), "text", "")
