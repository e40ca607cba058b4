"""`hockeytui lineup`."""

from __future__ import annotations

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from typing import TYPE_CHECKING

from hockeytui.cli.arguments import add_filters, given_options
from hockeytui.core.console import show
from hockeytui.core.filters import SEASON_FILTERS

if TYPE_CHECKING:
    from hockeytui.api.database import Database

HELP = "build a team's best four lines and three defence pairs, and compare them with those that it uses"
TAKES = SEASON_FILTERS


def _shares(count: int) -> Callable[[str], tuple[float, ...]]:
    def parse(text: str) -> tuple[float, ...]:
        try:
            shares = tuple(map(float, text.split(",")))
        except ValueError:
            shares = ()
        if len(shares) != count or not all(0 < share < 1e9 for share in shares):
            raise ArgumentTypeError(f"{text!r} is not {count} numbers above 0, with commas between them")
        return shares

    return parse


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("lineup_team", metavar="TEAM", help="a team's code, such as TOR")
    for flag, metavar, meaning in (
        ("--pin", "NAME+NAME", "keep two or three players together, or one in the line-up"),
        ("--injured", "NAME", "leave a player out"),
        ("--add", "NAME", "a trade target, or anyone else who may be chosen too"),
    ):
        parser.add_argument(flag, action="append", default=[], metavar=metavar, help=f"{meaning}; repeatable")
    for flag, count, default in (("--forward-shares", 4, "31,27,23,19"), ("--defence-shares", 3, "38,34,28")):
        meaning = f"each line's share of the ice (default: {default})"
        parser.add_argument(flag, type=_shares(count), metavar="SHARES", help=meaning)
    sides = "keep wingers on their wing, and pair left and right shots on defence"
    parser.add_argument("--sides", action="store_true", help=sides)
    add_filters(parser, TAKES)


def run(db: Database, args: Namespace) -> None:
    card = db.lineup(
        args.lineup_team,
        pin=args.pin,
        injured=args.injured,
        add=args.add,
        forward_shares=args.forward_shares,
        defence_shares=args.defence_shares,
        sides=args.sides,
        **given_options(args),
    )
    show(card)
