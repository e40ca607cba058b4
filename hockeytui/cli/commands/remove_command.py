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
    parser.add_argument(
        "removed",
        nargs="?",
        metavar="SEASON",
        help="a season such as 2013-14, or a range with both ends named",
    )
    parser.add_argument(
        "--game",
        action="append",
        metavar="ID",
        help="delete only this game, whose season is needed only if several have its id; repeatable",
    )
    add_filters(parser, TAKES)


def run(db: Database, args: Namespace) -> None:
    db.remove(args.removed, game=args.game, **given_options(args))
