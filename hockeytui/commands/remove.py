"""`hockeytui remove`."""

from argparse import ArgumentParser, Namespace

from hockeytui.arguments import add_filters
from hockeytui.console import say

HELP = "delete a season's games and fits from the database, or single games"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("removed", nargs="?", metavar="SEASON", help="such as 2013-14, or 2011-12..2013-14")
    parser.add_argument("--game", action="append", metavar="ID", help="only this game; repeatable")
    add_filters(parser, ("league", "playoffs"))


def run(args: Namespace) -> int:
    from hockeytui.removal import remove
    from store.database import open_database

    with open_database(args.db) as db:
        for removed in remove(db, args.removed, args.game, getattr(args, "league", None), "playoffs" in args):
            say(f"Removed {removed}.")
    return 0
