"""`hockeytui pair`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from hockeytui.cli.arguments import add_filters, add_html, given_options, show_card
from hockeytui.core.filters import SCOPE_FILTERS, SEASON_FILTERS

if TYPE_CHECKING:
    from hockeytui.api.database import Database

HELP = "print one pair's card: together, apart, chemistry and forecast, at 5v5 unless --strength is given"
TAKES = (*SEASON_FILTERS, "model", *SCOPE_FILTERS, "without")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("names", nargs=2, metavar="NAME", help="a name, part of one, or an id")
    add_html(parser)
    add_filters(parser, TAKES)


def run(db: Database, args: Namespace) -> None:
    one, other = args.names
    show_card(db.pair(one, other, html=args.html, **given_options(args)), args)
