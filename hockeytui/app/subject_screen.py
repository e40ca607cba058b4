"""What the screens of a player, a pair and a line have in common."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import pandas as pd
from rich.console import RenderableType

from hockeytui.analysis.games.breakdown import games_table
from hockeytui.analysis.games.running_total import running_total_charts
from hockeytui.analysis.pairs.splits import by_linemate, by_opponent, by_opposing_team
from hockeytui.app.explorer import Explorer
from hockeytui.app.links import GameLink, Link, link_to, player_link, season_of
from hockeytui.app.sheet import SCOPE, Sheet
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.subjects import Subject
from models.ratings.forecast import SKATERS

RESULTS = ("impact_net", "impact_net_per60", "goals_for", "goals_against", "cf_pct", "xgf_pct")
NOT_TOGETHER = "They have no time together under these filters. Press s or f to widen them."


class SubjectScreen(Explorer):
    """A card, over tabs of detail."""

    def __init__(
        self, subject: Subject, card: Callable[[Library, Filters], RenderableType], sheets: Sequence[Sheet]
    ) -> None:
        # The card keeps its filters also over a table that has no use for them.
        super().__init__([replace(one, card=card, filters=(*SCOPE, *one.filters)) for one in sheets])
        self._subject = subject

    def subject(self) -> Subject:
        return self._subject


def game_link(subject: Subject | None) -> Callable[[pd.Series, str], Link]:
    def link(row: pd.Series, column: str) -> Link:
        part = "own" if column in ("direct_impact", "impact") else "on ice"
        return GameLink(season_of(row), row["game_id"], subject, part)

    return link


def games_sheet(subject: Subject) -> Sheet:
    return Sheet(
        "Games",
        "games",
        lambda library, filters: games_table(library, filters, subject),
        (
            "date", "opponent", "venue", "toi_seconds", "direct_impact", "impact_net", "running_net",
            "goals_for", "goals_against", "attempts_for", "attempts_against", "impact_for", "impact_against",
            "game_id",
        ),
        link=game_link(subject),
        charts=running_total_charts,
        empty=NOT_TOGETHER,
        note="The games behind the totals. Enter opens a game's plays.",
    )  # fmt: skip


def split_sheets(subject: Subject) -> list[Sheet]:
    """With each further linemate, and against each opponent."""
    ids = subject.ids
    linemates = Sheet(
        "Linemates",
        "linemates",
        lambda library, filters: by_linemate(library, filters, ids),
        ("partner", "partner_position", "toi_seconds", "time_pct", "projected_net_per60", *RESULTS),
        link=lambda row, _: link_to(Subject((*ids, row["partner_id"]), row["team"])),
        note="Their time, split by who else was on. Enter opens that group.",
        empty=NOT_TOGETHER,
        needs_ice_time=True,
    )
    opponents = replace(
        linemates,
        title="Opponents",
        name="opponents",
        load=lambda library, filters: by_opponent(library, filters, ids),
        columns=("opponent", "opponent_team", "rating_net", "toi_seconds", *RESULTS),
        link=lambda row, _: player_link(row["opponent_id"]),
        note="Their results against each opposing skater.",
    )
    teams = replace(
        linemates,
        title="Against teams",
        name="opposing-teams",
        load=lambda library, filters: by_opposing_team(library, filters, ids),
        columns=("opponent", "toi_seconds", *RESULTS),
        link=lambda *_: None,
        note="Their results against each team.",
    )
    return [linemates, opponents, teams] if len(ids) < SKATERS else [opponents, teams]
