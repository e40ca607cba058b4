"""`hockeytui coverage`."""

from argparse import ArgumentParser, Namespace

from hockeytui.arguments import add_filters, filters_from
from hockeytui.console import warn
from hockeytui.filters import SEASON_FILTERS

HELP = "show the seasons in the database, and the games of one that are partial or were skipped"


def add_arguments(parser: ArgumentParser) -> None:
    add_filters(parser, SEASON_FILTERS)


def run(args: Namespace) -> int:
    from rich.console import Console

    from hockeytui.queries.coverage import coverage_table, seasons_table
    from hockeytui.queries.library import Library
    from hockeytui.rendering import frame_table
    from store.upgrade import files_to_import_again

    library, console = Library(args.db), Console()
    games = coverage_table(library, filters_from(args))
    console.print(frame_table(seasons_table(library)))
    if len(faulty := games[games["status"] != "complete"]):
        console.print()
        console.print(frame_table(faulty[["game_id", "date", "away", "home", "status", "reason"]]))
    with library.open() as db:
        for sentence in files_to_import_again(db):
            warn(sentence)
    return 0
