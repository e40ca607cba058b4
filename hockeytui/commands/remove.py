"""`hockeytui remove`."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace

from hockeytui.arguments import add_filters, filters_from
from hockeytui.console import say

HELP = "delete a season's games and fits from the database"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("removed", metavar="SEASON")
    add_filters(parser, ("league", "playoffs"))


def run(args: Namespace) -> int:
    from hockeytui.errors import UsageError
    from hockeytui.queries.library import Library
    from hockeytui.queries.seasons import matching_seasons
    from store.catalogue import remove_season

    library, filters = Library(args.db), replace(filters_from(args), season=args.removed)
    entries = library.entries(filters, with_plays=False)
    leagues = {entry.key.league for entry in matching_seasons(library.seasons(), filters)}
    if len(leagues) > 1:
        raise UsageError(f"Say with --league which to remove: {', '.join(sorted(leagues))}.")
    with library.open() as db:
        for entry in entries:
            remove_season(db, entry.id)
            say(f"Removed {entry.key}.")
    return 0
