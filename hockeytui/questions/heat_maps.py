"""A team's heat maps: a team's skaters against one another."""

from dataclasses import replace
from functools import partial

import pandas as pd

from hockeytui.analysis.pairs.pairs_table import pairs_table
from hockeytui.analysis.ratings.stored_ratings import PAIR_COLUMNS
from hockeytui.analysis.teams.pair_matrix import MATRIX_LABELS, abbreviations, chosen_team, team_matrix
from hockeytui.core.filters import Filters
from hockeytui.core.glossary import Term, term
from hockeytui.core.library import Library
from hockeytui.core.marks import heading
from hockeytui.core.shading import signed_shades
from hockeytui.core.subjects import Subject
from hockeytui.questions.links import Link, link_to, player_link
from hockeytui.questions.part import SCOPE, Part, of_season


def _players(matrix: pd.DataFrame) -> list[str]:
    return [column for column in matrix.columns if column not in MATRIX_LABELS]


def _cell_link(_: object, row: pd.Series, column: str) -> Link:
    if column in (*MATRIX_LABELS, row["player_id"]):
        return player_link(row["player_id"])
    return link_to(Subject((row["player_id"], column), row["team"]))


def _team_pairs(library: Library, filters: Filters) -> pd.DataFrame:
    return pairs_table(library, replace(filters, team=chosen_team(library, filters)))


def _heat_map(measure: str, subtitle: str) -> Part:
    about = term(measure)

    def terms(matrix: pd.DataFrame) -> dict[str, Term]:
        names = matrix["short"].tolist()
        return {
            player: Term(letters, about.format, f"With {name}. {about.meaning}")
            for player, name, letters in zip(matrix["player_id"], names, abbreviations(names), strict=True)
        }

    return Part(
        "Heat map",
        lambda matrix: ["short", *_players(matrix)],
        name="heat_map",
        file="pairs",
        own={"strength": "5v5", "min_toi": 10.0},
        actions=("next_measure",),
        query=of_season(partial(team_matrix, measure=measure)),
        filters=(*SCOPE, "min_toi"),
        link=_cell_link,
        card=lambda asked: heading(chosen_team(asked.library, asked.filters), subtitle),
        terms=terms,
        shades=lambda matrix: signed_shades(matrix, _players(matrix)),
        is_matrix=True,
        exported=of_season(_team_pairs),
        needs=("ratings",) if measure in PAIR_COLUMNS else (),
        needs_ice_time=True,
        note="Forwards, then defence, by time. v changes the measure; Enter opens the pair.",
    )


NET_IMPACT_MAP = _heat_map("impact_net_per60", "net impact together, in goals per 60")
HEAT_MAPS = (
    _heat_map("toi_seconds", "minutes together"),
    NET_IMPACT_MAP,
    _heat_map("projected_net_per60", "the goal difference to expect, per 60 at 5v5"),
)
