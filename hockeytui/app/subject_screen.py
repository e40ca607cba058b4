"""What the screens of a skater, a goalie, a pair and a line have in common."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

import pandas as pd
from rich.console import RenderableType
from textual.screen import Screen

from hockeytui.analysis.common.strengths import usual_strength
from hockeytui.analysis.games.breakdown import games_table
from hockeytui.analysis.games.running_total import running_total_charts
from hockeytui.analysis.pairs.splits import by_linemate, by_opponent, by_opposing_team
from hockeytui.app.explorer import Explorer
from hockeytui.app.links import GameLink, Link, link_to, player_link, season_of
from hockeytui.app.sheet import SCOPE, Query, Sheet
from hockeytui.app.tabbed_screen import TabbedScreen
from hockeytui.core.brief import Brief
from hockeytui.core.errors import QueryError
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.seasons import chosen_seasons
from hockeytui.core.small_samples import RATES_NOTE, without_short_rates
from hockeytui.core.subjects import Subject
from models.ratings.forecast import SKATERS

RESULTS = ("impact_net", "impact_net_per60", "goals_for", "goals_against", "cf_pct", "xgf_pct")
NOT_TOGETHER = "They have no time together under these filters. Press s or f to widen them."


class SubjectScreen(Explorer):
    """A card, over tabs of detail."""

    def __init__(
        self,
        subject: Subject,
        card: Callable[[Library, Filters], RenderableType],
        sheets: Sequence[Sheet],
        brief: Callable[[Library, Filters], Brief] | None = None,
    ) -> None:
        # The card keeps its filters also over a table that has no use for them.
        with_card = [replace(one, card=card, filters=(*SCOPE, *one.filters)) for one in sheets]
        super().__init__(with_card, brief=brief)
        self._subject = subject

    def subject(self) -> Subject:
        return self._subject

    def inherit(self, parent: Screen) -> None:
        super().inherit(parent)
        self.own["strength"] = self.opening_strength(parent)

    def opening_strength(self, parent: Screen) -> str:
        """The one that the user chose on the screen below, and otherwise the usual one."""
        chosen = parent.own.get("strength") if isinstance(parent, TabbedScreen) else None
        return str(chosen or self.usual_strength())

    def usual_strength(self) -> str:
        season = self.link.season._asdict() if self.link and self.link.season else {}
        with suppress(QueryError):  # the screen says so, once it is open
            filters = self.session.filters(self.own | season)
            return usual_strength(chosen_seasons(self.session.seasons, filters, with_plays=True))
        return "all"


def steady(query: Query) -> Query:
    """For the screen, where a sort would put the shortest times first. Exports keep every rate."""
    return lambda library, filters: without_short_rates(query(library, filters))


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
    with_each = partial(by_linemate, player_ids=ids)
    against_each = partial(by_opponent, player_ids=ids)
    against_teams = partial(by_opposing_team, player_ids=ids)
    linemates = Sheet(
        "Linemates",
        "linemates",
        steady(with_each),
        ("partner", "partner_position", "toi_seconds", "time_pct", "projected_net_per60", *RESULTS),
        link=lambda row, _: link_to(Subject((*ids, row["partner_id"]), row["team"])),
        exported=with_each,
        note=f"Who else was on. Enter opens that group. {RATES_NOTE}",
        empty=NOT_TOGETHER,
        needs_ice_time=True,
    )
    opponents = replace(
        linemates,
        title="Opponents",
        name="opponents",
        load=steady(against_each),
        exported=against_each,
        columns=("opponent", "opponent_team", "rating_net", "toi_seconds", *RESULTS),
        link=lambda row, _: player_link(row["opponent_id"]),
        note=f"Their results against each opposing skater. {RATES_NOTE}",
    )
    teams = replace(
        linemates,
        title="Against teams",
        name="opposing-teams",
        load=steady(against_teams),
        exported=against_teams,
        columns=("opponent", "toi_seconds", *RESULTS),
        link=lambda *_: None,
        note=f"Their results against each team. {RATES_NOTE}",
    )
    return [linemates, opponents, teams] if len(ids) < SKATERS else [opponents, teams]
