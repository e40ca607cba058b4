"""Two players or two pairs as columns, with a row for each figure."""

import pandas as pd

from hockeytui.core.glossary import Term, term

SIDES = ("first", "second")
_FIGURES = (
    "team", "position", "kind", "games", "toi_seconds", "goals", "assists", "rating_net", "rating_offence",
    "rating_defence", "projected_net_per60", "neutral_net_per60", "chemistry", "direct_impact",
    "direct_impact_per60", "impact_net", "impact_for_per60", "impact_against_per60", "impact_net_per60",
    "cf_pct", "cf_pct_rel", "xgf_pct", "xgf_pct_rel", "gf_pct", "pdo", "offensive_start_pct",
    "opponent_quality", "finishing",
)  # fmt: skip


def figure_rows(both: pd.DataFrame) -> pd.DataFrame:
    """`both` is from `side_by_side`. The cells are text, as each row has a format of its own."""
    rows = []
    for name in _FIGURES:
        if name in both and both[name].notna().any():
            about = term(name)
            rows.append((about.heading, *map(about.show, both[name]), about.meaning))
    table = pd.DataFrame(rows, columns=["figure", *SIDES, "meaning"])
    table.attrs["names"] = both["pair" if "pair" in both else "label"].tolist()
    return table


def figure_terms(table: pd.DataFrame) -> dict[str, Term]:
    terms = {
        "figure": Term("", "text", "A column of their table."),
        "meaning": Term("Meaning", "text", "What it is."),
    }
    for side, name in zip(SIDES, table.attrs["names"], strict=True):
        terms[side] = Term(name, "g", "Enter opens the card.")
    return terms
