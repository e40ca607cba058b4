"""`hockeytui import`."""

from argparse import SUPPRESS, ArgumentParser, Namespace
from pathlib import Path

from hockeytui.console import progress_bar, say, warn

HELP = "read games from files, folders and archives"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH")
    parser.add_argument("--league", default=SUPPRESS, help="the league of data that does not say")
    parser.add_argument("--season", default=SUPPRESS, help="the season of data that does not say")


def run(args: Namespace) -> int:
    from hockeytui.import_summary import import_totals, import_warnings, nothing_was_read
    from store.database import open_database
    from store.errors import StoreError
    from store.importer import import_paths
    from store.packing import Labels

    labels = Labels(getattr(args, "league", None), getattr(args, "season", None))
    with open_database(args.db) as db, progress_bar() as progress:
        report = import_paths(db, args.paths, labels, progress)
    for line in import_warnings(report):
        warn(line)
    if nothing_was_read(report):
        raise StoreError("No game could be read. docs/data.md lists the formats that hockeytui reads.")
    for line in import_totals(report):
        say(line)
    return 0
