"""`hockeytui team`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from hockeytui.cli.arguments import add_filters, add_html, given_options, show_card
from hockeytui.core.filters import SEASON_FILTERS

if TYPE_CHECKING:
    from hockeytui.api.database import Database

HELP = "print one team's card: lines, special teams, goalies, skaters and recent games"
TAKES = (*SEASON_FILTERS, "venue", "start", "end", "last", "opponent")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("code", metavar="TEAM", help="a team's code, such as TOR, or part of its name")
    add_html(parser)
    add_filters(parser, TAKES)


def run(db: Database, args: Namespace) -> None:
    show_card(db.team(args.code, html=args.html, **given_options(args)), args)
