"""One game's figures are small, so they are shown more finely than a season's."""

from typing import Any

import pandas as pd

from hockeytui.core.glossary import UNKNOWN, Term, is_missing, term

_FORMATS = dict.fromkeys(["xg", "xg_for", "xg_against", "ixg"], ".2f") | dict.fromkeys(
    ["impact_net", "gsax"], "+.2f"
)


class _MinutesAndSeconds(Term):
    def show(self, value: Any) -> str:
        if is_missing(value):
            return UNKNOWN
        minutes, seconds = divmod(round(value), 60)
        return f"{minutes}:{seconds:02d}"


def game_term(column: str) -> Term:
    about = term(column)
    if column == "toi_seconds":
        return _MinutesAndSeconds(*about)
    return about._replace(format=_FORMATS.get(column, about.format))


def game_terms(table: pd.DataFrame) -> dict[str, Term]:
    """Of those columns that differ from the glossary's."""
    return {name: game_term(name) for name in ("toi_seconds", *_FORMATS) if name in table}
