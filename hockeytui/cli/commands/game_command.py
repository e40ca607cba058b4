"""`hockeytui game`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from hockeytui.cli.arguments import add_filters, add_html, given_options, show_card
from hockeytui.core.filters import SEASON_FILTERS

if TYPE_CHECKING:
    from hockeytui.api.database import Database

HELP = "review one game: the chance of winning, swings, lines, head to head and shots"
TAKES = (*SEASON_FILTERS, "model")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "game", nargs="?", metavar="GAME", help="a game's id, or a team (default: the latest game)"
    )
    parser.add_argument(
        "date", nargs="?", metavar="DATE", help="a day such as 2014-01-14 (default: the team's latest game)"
    )
    add_html(parser)
    add_filters(parser, TAKES)


def run(db: Database, args: Namespace) -> None:
    show_card(db.game(args.game, args.date, html=args.html, **given_options(args)), args)
