"""`hockeytui lineup`."""

from __future__ import annotations

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from typing import TYPE_CHECKING

from hockeytui.cli.arguments import add_filters, add_html, given_options, show_card
from hockeytui.core.filters import SEASON_FILTERS

if TYPE_CHECKING:
    from hockeytui.api.database import Database

HELP = "show a team's lines, the few changes that would help most, and its best line-up"
TAKES = SEASON_FILTERS


def _shares(count: int) -> Callable[[str], tuple[float, ...]]:
    def parse(text: str) -> tuple[float, ...]:
        try:
            shares = tuple(map(float, text.split(",")))
        except ValueError:
            shares = ()
        if not 0 < len(shares) <= count or not all(0 < share < 1e9 for share in shares):
            raise ArgumentTypeError(
                f"{text!r} is not up to {count} numbers above 0, with commas between them"
            )
        return shares

    return parse


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("lineup_team", metavar="TEAM", help="a team's code, such as TOR")
    for flag, metavar, meaning in (
        ("--pin", "NAME+NAME", "keep two or three players together, or one in the line-up"),
        ("--injured", "NAME", "leave a player out"),
        ("--add", "NAME", "let a player who is back, or one of another team, be chosen"),
    ):
        parser.add_argument(flag, action="append", default=[], metavar=metavar, help=f"{meaning}; repeatable")
    for flag, count, example in (("--forward-shares", 4, "31,27,23,19"), ("--defence-shares", 3, "38,34,28")):
        meaning = f"each line's share of the ice, such as {example} (default: their real shares)"
        parser.add_argument(flag, type=_shares(count), metavar="SHARES", help=meaning)
    sides = (
        "keep wingers on their listed wing, and pair left and right shots (default: the sides that they play)"
    )
    parser.add_argument("--sides", action="store_true", help=sides)
    add_html(parser)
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
        html=args.html,
        **given_options(args),
    )
    show_card(card, args)
