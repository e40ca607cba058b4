"""Screen 6: how a team fits together, and its best line-up."""

from dataclasses import replace
from typing import Any, ClassVar

import numpy as np
import pandas as pd
from textual.binding import BindingType

from hockeytui.analysis.pairs.pairs_table import pairs_table
from hockeytui.analysis.ratings.stored_ratings import PAIR_COLUMNS
from hockeytui.analysis.teams.pair_matrix import MATRIX_LABELS, chosen_team, team_matrix
from hockeytui.app.explorer import Explorer
from hockeytui.app.lineup_sheets import LineupBuilder
from hockeytui.app.links import Link, PairLink, SubjectLink, player_link
from hockeytui.app.navigation import key
from hockeytui.app.sheet import SCOPE, Sheet, signed_shades
from hockeytui.core.filters import SEASON_FILTERS, Filters
from hockeytui.core.glossary import Term, term
from hockeytui.core.library import Library
from hockeytui.core.marks import heading
from hockeytui.core.subjects import Subject

_HEADING_LETTERS = 5
_LINEUP_ACTIONS = ("options", "toggle_injured", "toggle_pin")


def _players(matrix: pd.DataFrame) -> list[str]:
    return [column for column in matrix.columns if column not in MATRIX_LABELS]


def _cell_link(row: pd.Series, column: str) -> Link:
    if column in (*MATRIX_LABELS, row["player_id"]):
        return player_link(row["player_id"])
    return PairLink(Subject((row["player_id"], column), row["team"]))


def _heat_map(title: str, measure: str, subtitle: str) -> Sheet:
    about = term(measure)

    def terms(matrix: pd.DataFrame) -> dict[str, Term]:
        names = zip(matrix["player_id"], matrix["short"], strict=True)
        return {
            player: Term(name[:_HEADING_LETTERS], about.format, f"With {name}. {about.meaning}")
            for player, name in names
        }

    def pairs(library: Library, filters: Filters) -> pd.DataFrame:
        return pairs_table(library, replace(filters, team=chosen_team(library, filters)))

    def shades(matrix: pd.DataFrame) -> dict[str, np.ndarray]:
        return signed_shades(matrix, _players(matrix))

    return Sheet(
        title,
        "pairs",
        lambda library, filters: team_matrix(library, filters, measure),
        lambda matrix: ["short", *_players(matrix)],
        (*SCOPE, "team", "min_toi"),
        link=_cell_link,
        card=lambda library, filters: heading(chosen_team(library, filters), subtitle),
        terms=terms,
        shades=shades,
        exported=pairs,
        needs=("ratings",) if measure in PAIR_COLUMNS else (),
        needs_ice_time=True,
        note="Forwards, then defence, by time. t chooses the team; Enter opens the pair.",
    )


class TeamScreen(Explorer):
    ROW_ACTIONS = (*Explorer.ROW_ACTIONS, "toggle_injured", "toggle_pin")
    NEVER_CLEARED = (*Explorer.NEVER_CLEARED, "team")
    BINDINGS: ClassVar[list[BindingType]] = [
        key("t", "pick_team", "Choose the team", "team"),
        key("o", "options", "Line-up options: pins, injuries, trade targets, shares and sides", "options"),
        key("i", "toggle_injured", "Mark this player injured, or fit again", "injured"),
        key("P", "toggle_pin", "Pin this player to another, or release him", "pin"),
    ]

    def __init__(self) -> None:
        self.builder = LineupBuilder(self)
        sheets = [
            _heat_map("Time", "toi_seconds", "minutes together"),
            _heat_map("Net/60", "impact_net_per60", "net impact together, in goals per 60"),
            _heat_map(
                "Chemistry", "chemistry", "what each pair adds beyond its players, in goals per 60 at 5v5"
            ),
            _heat_map("Forecast", "projected_net_per60", "the goal difference to expect, per 60 at 5v5"),
            *self.builder.sheets(),
        ]
        super().__init__(sheets, "team", {"strength": "5v5", "min_toi": 10.0})

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in _LINEUP_ACTIONS:
            return self.sheet.name != "pairs"
        return super().check_action(action, parameters)

    def change(self, **changes: Any) -> None:
        if changes.keys() & {"team", *SEASON_FILTERS}:
            self.builder.clear()
        super().change(**changes)

    def subject(self) -> Subject:
        link = self.link_at_cursor
        return link.subject if isinstance(link, SubjectLink) else super().subject()

    async def action_options(self) -> None:
        self.app.push_screen(await self.builder.form())

    def action_toggle_injured(self) -> None:
        self.builder.toggle_injured(self.subject())

    def action_toggle_pin(self) -> None:
        self.builder.toggle_pin(self.subject())


def create() -> Explorer:
    return TeamScreen()
