"""The tabs of a career, for the cards of skaters and goalies."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial

import pandas as pd
from rich.console import Group, RenderableType

from hockeytui.analysis.careers import career_layout as layout
from hockeytui.analysis.careers.career import NOT_RATED, career_table, comparables, comparables_career
from hockeytui.analysis.careers.pictures import ranking_in_text
from hockeytui.analysis.careers.value_parts import value_parts
from hockeytui.app.links import Link, season_of
from hockeytui.app.sheet import Sheet, renamed, signed_shades
from hockeytui.core.charts import Ranking
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.marks import heading
from store.labels import SeasonKey

# Opens the card of the player with this id, in this season.
CardLink = Callable[[str, SeasonKey], Link]
_PART_VALUES = ["value_5v5", "value_pp", "value_pk", "value_penalties", "value_finishing"]


def career_sheet(player_id: str, columns: Sequence[str], card_link: CardLink) -> Sheet:
    seasons = partial(career_table, player_id=player_id)
    return Sheet(
        "Career",
        "career",
        lambda library, filters: layout.with_pictures(seasons(library, filters)),
        columns,
        link=lambda row, _: None if row["is_projection"] else card_link(player_id, season_of(row)),
        side=partial(_drawn, player_id=player_id),
        terms=renamed(layout.HEADINGS),
        exported=seasons,
        empty=NOT_RATED,
        needs=("xg", "ratings"),
        note="Read Value first: goals over a replacement. Enter opens that season.",
    )


def _drawn(library: Library, filters: Filters, row: pd.Series, player_id: str) -> RenderableType:
    """The page's charts, with the parts of the season under the cursor."""
    career = layout.with_pictures(career_table(library, filters, player_id))
    charts = list(layout.season_rankings(career))
    if pd.isna(row["rating_goalie"]):
        charts.insert(0, layout.parts_ranking(row, row["career_season"]))
    return _one_under_another(charts)


def _one_under_another(charts: Iterable[Ranking]) -> RenderableType:
    return Group(*(part for chart in charts for part in (ranking_in_text(chart), "")))


def value_sheets(player_id: str, career: Sheet) -> list[Sheet]:
    """A skater's value by season, and one season's parts."""
    by_season = replace(
        career,
        title="Value",
        columns=layout.VALUE_COLUMNS,
        shades=lambda frame: signed_shades(frame, _PART_VALUES),
        note="Goals over a replacement in each part of the game. They add up to Value.",
    )
    parts = Sheet(
        "Parts",
        "value-parts",
        partial(value_parts, player_id=player_id),
        layout.PART_COLUMNS,
        terms=career.terms,
        shades=lambda frame: signed_shades(frame, ["part_goals", "part_next_goals"]),
        empty=NOT_RATED,
        needs=career.needs,
        note="This season's goals over a replacement, and the rating behind each.",
    )
    return [by_season, parts]


def comparables_sheet(player_id: str, card_link: CardLink) -> Sheet:
    def link(row: pd.Series, _: str) -> Link:
        return card_link(row["comparable_id"], SeasonKey(row["league"], row["comparable_season"], False))

    def whole_career(library: Library, filters: Filters, row: pd.Series) -> RenderableType:
        career = layout.with_pictures(comparables_career(library, filters, player_id, row["comparable_id"]))
        return Group(heading(row["comparable"]), _one_under_another(layout.season_rankings(career)))

    return Sheet(
        "Comparables",
        "comparables",
        partial(comparables, player_id=player_id),
        layout.COMPARABLE_COLUMNS,
        link=link,
        side=whole_career,
        terms=renamed(layout.HEADINGS),
        empty="Nobody compares: the player is not rated, or no regular of that position was the same age.",
        needs=("xg", "ratings"),
        note="Those most alike at the same age. Enter opens one, in that season.",
    )
