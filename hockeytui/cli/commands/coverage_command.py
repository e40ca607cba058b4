"""`hockeytui coverage`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from hockeytui.cli.arguments import add_filters, given_options
from hockeytui.core.console import show
from hockeytui.core.filters import SEASON_FILTERS

if TYPE_CHECKING:
    from hockeytui.api.database import Database

HELP = "show the seasons in the database, and the games of one that are partial or were skipped"
TAKES = SEASON_FILTERS


def add_arguments(parser: ArgumentParser) -> None:
    add_filters(parser, TAKES)


def run(db: Database, args: Namespace) -> None:
    from hockeytui.core.rendering import frame_table

    games = db.coverage(**given_options(args))
    show(frame_table(db.seasons()))
    faulty = games[games["status"] != "complete"]
    if len(faulty):
        show("", frame_table(faulty[["game_id", "date", "away", "home", "status", "reason"]]))
