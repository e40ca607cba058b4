"""A pair's card, with its games, linemates and opponents."""

from dataclasses import replace

from hockeytui.analysis.pairs.pair_card import pair_card
from hockeytui.analysis.pairs.together import with_or_without
from hockeytui.app.navigation import Link
from hockeytui.app.sheet import SCOPE, Sheet, link_to
from hockeytui.app.subject_screen import SubjectScreen, games_sheet, split_sheets
from hockeytui.core.subjects import Subject


def create(pair: Subject) -> SubjectScreen:
    def player_link(row_number: int) -> Link | None:
        return link_to(Subject((pair.ids[row_number - 1],))) if row_number in (1, 2) else None

    apart = Sheet(
        "With and without",
        "with-or-without",
        lambda library, filters: with_or_without(library, filters, pair),
        (
            "situation", "impact_for_per60", "impact_against_per60", "cf_pct", "xgf_pct", "gf_pct", "pdo",
            "offensive_start_pct", "impact_total",
        ),
        link=lambda row, _: player_link(row.name),
        needs_ice_time=True,
        note="More of the card's four rows. Enter on a player's row opens his card.",
    )  # fmt: skip
    sheets = [games_sheet(pair), *split_sheets(pair), apart]
    sheets = [
        replace(sheet, filters=(*SCOPE, "without"), needs=("xg", "ratings"), needs_ice_time=True)
        for sheet in sheets
    ]
    return SubjectScreen(pair, lambda library, filters: pair_card(library, filters, pair), sheets)
