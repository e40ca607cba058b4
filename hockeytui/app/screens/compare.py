"""Two players, or two pairs, side by side."""

import pandas as pd

from hockeytui.analysis.pairs.compare import side_by_side
from hockeytui.app.explorer import Explorer
from hockeytui.app.sheet import SCOPE, Sheet, link_to
from hockeytui.core.filters import Filters
from hockeytui.core.glossary import Term, term
from hockeytui.core.library import Library
from hockeytui.core.subjects import Subject

_MEASURES = (
    "team", "position", "kind", "games", "toi_seconds", "goals", "assists", "rating_net", "rating_offence",
    "rating_defence", "projected_net_per60", "neutral_net_per60", "chemistry", "direct_impact",
    "direct_impact_per60", "impact_net", "impact_for_per60", "impact_against_per60", "impact_net_per60",
    "cf_pct", "cf_pct_rel", "xgf_pct", "xgf_pct_rel", "gf_pct", "pdo", "offensive_start_pct",
    "opponent_quality", "finishing",
)  # fmt: skip
_SIDES = ("first", "second")


def create(*subjects: Subject) -> Explorer:
    def rows(library: Library, filters: Filters) -> pd.DataFrame:
        return side_by_side(library, filters, list(subjects))

    def transposed(library: Library, filters: Filters) -> pd.DataFrame:
        both = rows(library, filters)
        known = [name for name in _MEASURES if name in both and both[name].notna().any()]
        cells = [
            (term(name).heading, *map(term(name).show, both[name]), term(name).meaning) for name in known
        ]
        table = pd.DataFrame(cells, columns=["figure", *_SIDES, "meaning"])
        table.attrs["names"] = both["pair" if "pair" in both else "label"].tolist()
        return table

    def terms(table: pd.DataFrame) -> dict[str, Term]:
        sides = {
            side: Term(name, "g", "Enter opens the card.")
            for side, name in zip(_SIDES, table.attrs["names"], strict=True)
        }
        return sides | {
            "figure": Term("", "text", "A column of their table."),
            "meaning": Term("Meaning", "text", "What it is."),
        }

    sheet = Sheet(
        "Side by side",
        "comparison",
        transposed,
        lambda table: list(table),
        SCOPE,
        link=lambda _, column: link_to(subjects[column == "second"]),
        terms=terms,
        exported=rows,
        needs=("xg", "ratings"),
    )
    return Explorer([sheet])
