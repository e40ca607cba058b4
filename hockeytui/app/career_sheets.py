"""The tabs of a career, for the cards of skaters and goalies."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import pandas as pd

from hockeytui.analysis.careers import career_layout as layout
from hockeytui.analysis.careers.career import NOT_RATED, career_table, comparables
from hockeytui.analysis.careers.value_parts import value_parts
from hockeytui.analysis.ratings.stored_ratings import whole_season_notices
from hockeytui.app.links import Link, season_of
from hockeytui.app.sheet import Sheet, renamed, signed_shades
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
        charts=layout.rating_curves,
        terms=renamed(layout.HEADINGS),
        exported=seasons,
        empty=NOT_RATED,
        needs=("xg", "ratings"),
        note="Read Value first: goals over a replacement. Enter opens that season.",
        notice=lambda _, filters: " ".join(whole_season_notices(filters)),
    )


def value_sheets(player_id: str, career: Sheet) -> list[Sheet]:
    """A skater's value by season, and one season's parts."""
    by_season = replace(
        career,
        title="Value",
        columns=layout.VALUE_COLUMNS,
        charts=layout.value_curves,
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
        notice=career.notice,
    )
    return [by_season, parts]


def comparables_sheet(player_id: str, card_link: CardLink) -> Sheet:
    def link(row: pd.Series, _: str) -> Link:
        return card_link(row["comparable_id"], SeasonKey(row["league"], row["comparable_season"], False))

    return Sheet(
        "Comparables",
        "comparables",
        partial(comparables, player_id=player_id),
        layout.COMPARABLE_COLUMNS,
        link=link,
        terms=renamed(layout.HEADINGS),
        empty="Nobody compares: he is not rated, or no regular of his position was his age.",
        needs=("xg", "ratings"),
        note="Those most like him at his age. Enter opens one, in that season.",
    )
