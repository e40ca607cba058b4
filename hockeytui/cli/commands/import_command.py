"""`hockeytui import`."""

from __future__ import annotations

from argparse import SUPPRESS, ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from hockeytui.cli.arguments import given_options

if TYPE_CHECKING:
    from hockeytui.api.database import Database

HELP = "read games from files, folders and archives"
TAKES = ("league", "season")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="a file, a folder or an archive")
    parser.add_argument("--league", default=SUPPRESS, help="the league of data that does not say")
    parser.add_argument("--season", default=SUPPRESS, help="the season of data that does not say")
    parser.add_argument(
        "--replace",
        action="store_true",
        help="replace stored games even with shorter files, or with another game of the same id",
    )


def run(db: Database, args: Namespace) -> None:
    db.import_files(args.paths, replace=args.replace, **given_options(args))
