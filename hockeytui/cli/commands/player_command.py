"""`hockeytui player`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from hockeytui.cli.arguments import add_filters, add_html, given_options, show_card
from hockeytui.core.filters import SCOPE_FILTERS, SEASON_FILTERS

if TYPE_CHECKING:
    from hockeytui.api.database import Database

HELP = "print a skater's or a goalie's card: the latest season, career, projection and comparables"
TAKES = (*SEASON_FILTERS, "model", *SCOPE_FILTERS)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "name", nargs="+", metavar="NAME", help="a name, part of one, or an id, of any season"
    )
    add_html(parser)
    add_filters(parser, TAKES)


def run(db: Database, args: Namespace) -> None:
    show_card(db.player(" ".join(args.name), html=args.html, **given_options(args)), args)
