"""`hockeytui remove`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from hockeytui.cli.arguments import add_filters, given_options

if TYPE_CHECKING:
    from hockeytui.api.database import Database

HELP = "delete a season's games and fits from the database, or single games"
TAKES = ("league", "playoffs")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("removed", nargs="?", metavar="SEASON", help="such as 2013-14, or 2011-12..2013-14")
    parser.add_argument("--game", action="append", metavar="ID", help="only this game; repeatable")
    add_filters(parser, TAKES)


def run(db: Database, args: Namespace) -> None:
    db.remove(args.removed, game=args.game, **given_options(args))
