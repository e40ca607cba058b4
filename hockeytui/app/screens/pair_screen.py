"""A pair's card, with its games, linemates and opponents."""

from dataclasses import replace
from functools import partial

import pandas as pd

from hockeytui.analysis.pairs.pair_brief import pair_brief
from hockeytui.analysis.pairs.pair_card import pair_card
from hockeytui.analysis.pairs.together import with_or_without
from hockeytui.app.links import Link, PairLink, player_link
from hockeytui.app.sheet import SCOPE, Sheet
from hockeytui.app.subject_screen import SubjectScreen, games_sheet, split_sheets, steady


def create(link: PairLink) -> SubjectScreen:
    pair = link.subject

    def link_of_row(row: pd.Series, column: str) -> Link | None:
        """Rows 1 and 2 are each player without the other."""
        links: dict[object, Link] = {number: player_link(one) for number, one in enumerate(pair.ids, 1)}
        return links.get(row.name)

    apart = Sheet(
        "With and without",
        "with-or-without",
        steady(partial(with_or_without, pair=pair)),
        (
            "situation", "impact_for_per60", "impact_against_per60", "cf_pct", "xgf_pct", "gf_pct", "pdo",
            "offensive_start_pct", "impact_total",
        ),
        link=link_of_row,
        exported=partial(with_or_without, pair=pair),
        needs_ice_time=True,
        note="More of the card's four rows. Enter on a player's row opens that card.",
    )  # fmt: skip
    sheets = [games_sheet(pair), *split_sheets(pair), apart]
    sheets = [
        replace(sheet, filters=(*SCOPE, "without"), needs=("xg", "ratings"), needs_ice_time=True)
        for sheet in sheets
    ]
    return SubjectScreen(pair, partial(pair_card, pair=pair), sheets, partial(pair_brief, pair=pair))
