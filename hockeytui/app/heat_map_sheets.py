"""The Team screen's heat maps: a team's skaters against one another."""

from dataclasses import replace

import numpy as np
import pandas as pd

from hockeytui.analysis.pairs.pairs_table import pairs_table
from hockeytui.analysis.ratings.stored_ratings import PAIR_COLUMNS
from hockeytui.analysis.teams.pair_matrix import MATRIX_LABELS, abbreviations, chosen_team, team_matrix
from hockeytui.app.links import Link, PairLink, player_link
from hockeytui.app.sheet import SCOPE, Sheet, signed_shades
from hockeytui.core.filters import Filters
from hockeytui.core.glossary import Term, term
from hockeytui.core.library import Library
from hockeytui.core.marks import heading
from hockeytui.core.subjects import Subject


def heat_map_sheets() -> list[Sheet]:
    return [
        _heat_map("Time", "toi_seconds", "minutes together"),
        _heat_map("Net/60", "impact_net_per60", "net impact together, in goals per 60"),
        _heat_map("Forecast", "projected_net_per60", "the goal difference to expect, per 60 at 5v5"),
    ]


def _players(matrix: pd.DataFrame) -> list[str]:
    return [column for column in matrix.columns if column not in MATRIX_LABELS]


def _cell_link(row: pd.Series, column: str) -> Link:
    if column in (*MATRIX_LABELS, row["player_id"]):
        return player_link(row["player_id"])
    return PairLink(Subject((row["player_id"], column), row["team"]))


def _team_pairs(library: Library, filters: Filters) -> pd.DataFrame:
    return pairs_table(library, replace(filters, team=chosen_team(library, filters)))


def _shades(matrix: pd.DataFrame) -> dict[str, np.ndarray]:
    return signed_shades(matrix, _players(matrix))


def _heat_map(title: str, measure: str, subtitle: str) -> Sheet:
    about = term(measure)

    def terms(matrix: pd.DataFrame) -> dict[str, Term]:
        names = matrix["short"].tolist()
        return {
            player: Term(letters, about.format, f"With {name}. {about.meaning}")
            for player, name, letters in zip(matrix["player_id"], names, abbreviations(names), strict=True)
        }

    return Sheet(
        title,
        "pairs",
        lambda library, filters: team_matrix(library, filters, measure),
        lambda matrix: ["short", *_players(matrix)],
        (*SCOPE, "team", "min_toi"),
        link=_cell_link,
        card=lambda library, filters: heading(chosen_team(library, filters), subtitle),
        terms=terms,
        shades=_shades,
        compact=True,
        exported=_team_pairs,
        needs=("ratings",) if measure in PAIR_COLUMNS else (),
        needs_ice_time=True,
        note="Forwards, then defence, by time. t chooses the team; Enter opens the pair.",
    )
