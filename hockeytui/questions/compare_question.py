"""Two players, or two pairs, as columns, with a row for each figure."""

from collections.abc import Sequence

import pandas as pd

from hockeytui.analysis.pairs.pairs_table import pair_row
from hockeytui.analysis.pairs.together import subject_players
from hockeytui.analysis.players.players_table import player_row
from hockeytui.core.errors import QueryError
from hockeytui.core.filters import Filters
from hockeytui.core.glossary import Term, term
from hockeytui.core.library import Library
from hockeytui.core.subjects import Subject
from hockeytui.questions.links import link_to
from hockeytui.questions.part import SCOPE, Part
from hockeytui.questions.question import Question

_SIDES = ("first", "second")
_FIGURES = (
    "team", "position", "kind", "games", "toi_seconds", "goals", "assists", "rating_net", "rating_offence",
    "rating_defence", "projected_net_per60", "neutral_net_per60", "chemistry", "direct_impact",
    "direct_impact_per60", "impact_net", "impact_for_per60", "impact_against_per60", "impact_net_per60",
    "cf_pct", "cf_pct_rel", "xgf_pct", "xgf_pct_rel", "gf_pct", "pdo", "offensive_start_pct",
    "opponent_quality", "finishing",
)  # fmt: skip


def side_by_side(library: Library, filters: Filters, subjects: list[Subject]) -> pd.DataFrame:
    """Each subject's row of the players or the pairs table."""
    rows = []
    for subject in subjects:
        if any(player["position"] == "G" for player in subject_players(library, filters, subject)):
            raise QueryError("Goalies cannot be compared here. Their table has all that is known of them.")
        row = (
            player_row(library, filters, *subject.ids)
            if len(subject.ids) == 1
            else pair_row(library, filters, subject)
        )
        if row is None:
            raise QueryError("One of these pairs has no time together under these filters. Widen them.")
        rows.append(row)
    return pd.DataFrame(rows).reset_index(drop=True)


def _terms(table: pd.DataFrame) -> dict[str, Term]:
    terms = {
        "figure": Term("", "text", "A column of their table."),
        "meaning": Term("Meaning", "text", "What it is."),
    }
    for side, name in zip(_SIDES, table.attrs["names"], strict=True):
        terms[side] = Term(name, "g", "Enter opens the card.")
    return terms


class CompareQuestion(Question[Sequence[Subject]]):
    NAME = "compare"
    TITLE = "Comparison"
    FILTERS = SCOPE
    NEEDS = ("xg", "ratings")

    def _both(self) -> pd.DataFrame:
        return side_by_side(self.library, self.filters, list(self.about))

    @Part(
        "Side by side",
        ("figure", *_SIDES, "meaning"),
        terms=_terms,
        link=lambda asked, _, column: link_to(asked.about[1 if column == "second" else 0]),
        exported=_both,
        file="comparison",
    )
    def figures(self) -> pd.DataFrame:
        """The cells are text, as each row has a format of its own."""
        both = self._both()
        known = {name: term(name) for name in _FIGURES if name in both and both[name].notna().any()}
        rows = [(about.heading, *map(about.show, both[name]), about.meaning) for name, about in known.items()]
        table = pd.DataFrame(rows, columns=["figure", *_SIDES, "meaning"])
        table.attrs["names"] = both["pair" if "pair" in both else "label"].tolist()
        return table

    def depends_on_model(self, part: Part, rows: pd.DataFrame) -> bool:
        return True

    TABS = (figures,)


QUESTION = CompareQuestion
