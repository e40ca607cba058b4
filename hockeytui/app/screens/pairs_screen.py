"""Screen 2: pairs, lines, and the pairs paper's tables and figures."""

from dataclasses import replace
from typing import Any

import pandas as pd
from rich.console import RenderableType

from hockeytui.analysis.pairs.pairs_table import league_pairs
from hockeytui.app.explorer import Explorer
from hockeytui.core.subjects import Subject
from hockeytui.questions.links import Link, link_to, subject_of, text_in
from hockeytui.questions.pair_question import PairQuestion
from hockeytui.questions.part import Part, of_season, table_part
from hockeytui.questions.question import Question

_USUAL_MINUTES = 100.0
_GAMES_FOR_USUAL_MINUTES = 200
_TOP_COLUMNS = (
    "player1", "player2", "team", "impact_total", "toi_seconds", "kind", "impact_net", "net_place",
    *(f"player{number}_{name}" for number in (1, 2) for name in ("goals", "assists", "plus_minus")),
)  # fmt: skip
_LINE_COLUMNS = (
    "surnames", "team", "toi_seconds", "impact_net_per60", "projected_net_per60", "cf_pct", "xgf_pct",
    "gf_pct", "goals_for", "goals_against", "offensive_start_pct", "kind",
    "high_danger_for", "high_danger_against", "high_danger_pct",
)  # fmt: skip
_UNIT_COLUMNS = (
    "surnames", "team", "toi_seconds", "impact_net_per60", "goals_for_per60", "goals_against_per60",
    "xg_for_per60", "xg_against_per60", "projected_net_per60", "cf_pct", "xgf_pct",
)  # fmt: skip
# The paper's tables and figures are of all pairs, whatever narrows the first tabs.
_NARROWING = ("player", "search", "min_toi", "min_share", "without", "watched")


def _side(asked: Question[None], row: pd.Series) -> RenderableType:
    return PairQuestion(asked.library, asked.filters, subject_of(row) or Subject(())).beside_a_table()


def _passing_link(_: object, row: pd.Series, column: str) -> Link | None:
    """The two of them; one alone where the other was not recorded."""
    ids = dict.fromkeys(filter(None, (text_in(row, "passer_id"), text_in(row, "receiver_id"))))
    return link_to(Subject(tuple(ids))) if ids else None


def _groups(name: str, **changes: Any) -> Part:
    return table_part(
        name,
        sort="toi_seconds",
        note="Left wing, centre, right wing, then the defence. Enter opens the group.",
        **changes,
    )


class PairsScreen(Explorer):
    def starting_filters(self) -> dict[str, Any]:
        """A few games leave no pair with the usual minimum."""
        enough = any(entry.games_with_ice_time >= _GAMES_FOR_USUAL_MINUTES for entry in self.session.seasons)
        return {"strength": "5v5", "min_toi": _USUAL_MINUTES if enough or self.session.demo else 0.0}


def create() -> Explorer:
    pairs = table_part(
        "pairs",
        shown=(
            "pair", "team", "toi_seconds", "impact_net", "impact_net_per60", "projected_net_per60",
            "cf_pct", "xgf_pct", "gf_pct", "pdo", "kind", "player1_without_net_per60",
            "player2_without_net_per60", "player1_share_pct", "player2_share_pct", "impact_for",
            "impact_against", "impact_total", "direct_impact", "cf_pct_rel", "xgf_pct_rel", "gf_pct_rel",
            "offensive_start_pct", "high_danger_for", "high_danger_against", "high_danger_pct",
        ),
        sort="impact_net",
        query=of_season(league_pairs),
        has_everyone=True,
        charts=lambda _: (),  # the table's are for a page, and slow to make
        side=_side,
        guide="what has happened. Proj/60 is the goal difference to expect.",
        note="Enter opens the card. + and - set the least time; K, the kind; t, the team.",
    )  # fmt: skip
    parts = [
        pairs,
        _groups("lines", shown=_LINE_COLUMNS, own={"kind": "forwards"}),
        _groups("units", shown=_UNIT_COLUMNS, ignoring=("kind", "min_toi")),
        table_part("top-pairs", shown=_TOP_COLUMNS, ignoring=_NARROWING, side=_side),
        table_part("shared-time", "Fig. 1: time", ignoring=_NARROWING),
        table_part("time-bins", "2: by time", ignoring=_NARROWING),
        table_part("time-together", "3: by share", ignoring=_NARROWING),
    ]
    parts = [replace(part, needs_ice_time=True) for part in parts]
    parts.insert(3, table_part("passes", link=_passing_link, needs_passes=True))
    return PairsScreen(parts, "pairs")
