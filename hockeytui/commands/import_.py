"""`hockeytui import`."""

from argparse import SUPPRESS, ArgumentParser, Namespace
from pathlib import Path

from hockeytui.arguments import with_own_message
from hockeytui.console import progress_bar, say, warn
from store.labels import one_season

HELP = "read games from files, folders and archives"


def _label(text: str) -> str | None:
    return one_season(text) if text.strip() else None


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH")
    parser.add_argument("--league", default=SUPPRESS, help="the league of data that does not say")
    parser.add_argument(
        "--season",
        type=with_own_message(_label),
        default=SUPPRESS,
        help="the season of data that does not say",
    )
    parser.add_argument(
        "--replace",
        action="store_true",
        help="replace stored games even with shorter files, or with another game of the same id",
    )


def run(args: Namespace) -> int:
    from hockeytui.import_summary import import_totals, import_warnings, nothing_was_read
    from store.database import open_database
    from store.errors import StoreError
    from store.importer import import_paths
    from store.packing import Labels

    labels = Labels(getattr(args, "league", None), getattr(args, "season", None))
    with open_database(args.db) as db, progress_bar() as progress:
        report = import_paths(db, args.paths, labels, progress, args.replace)
    for line in import_warnings(report):
        warn(line)
    if nothing_was_read(report):
        if any(game.refused for game in report.games):
            raise StoreError("Nothing was imported.")
        raise StoreError("No game could be read. docs/data.md lists the formats that hockeytui reads.")
    for line in import_totals(report):
        say(line)
    return 0
