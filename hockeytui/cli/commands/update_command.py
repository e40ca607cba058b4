"""`hockeytui update`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from hockeytui.cli.commands.fetch_command import add_service_arguments, service_options

if TYPE_CHECKING:
    from hockeytui.api.database import Database

HELP = "fetch last night's NHL games and the schedule, and refit; a scheduler can run it every morning"
TAKES = ()


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("nhl_season", nargs="?", metavar="SEASON", help="a season (default: today's)")
    add_service_arguments(parser)


def run(db: Database, args: Namespace) -> None:
    db.update(args.nhl_season, **service_options(args))
