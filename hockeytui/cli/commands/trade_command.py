"""`hockeytui trade`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from hockeytui.cli.arguments import add_filters, add_html, given_options, show_card
from hockeytui.core.filters import SEASON_FILTERS

if TYPE_CHECKING:
    from hockeytui.api.database import Database

HELP = "estimate what each side gains from a trade, or rank the players whom one team could get"
TAKES = (*SEASON_FILTERS, "min_toi", "salaries")


def add_arguments(parser: ArgumentParser) -> None:
    side = "TEAM:NAME,NAME"
    parser.add_argument("first_side", metavar=side, help="a team and whom it gives up, such as TOR:Kadri")
    other = "the other team and whom it gives up; leave it out to see candidates for the first"
    parser.add_argument("second_side", metavar=side, nargs="?", help=other)
    length = "count the gain over this many games (default: as many as the season has)"
    parser.add_argument("--games", type=int, metavar="N", help=length)
    add_html(parser)
    group = parser.add_argument_group("candidates")
    position = "one of forwards, defence, goalies, C, L, R or any (default: the position of whoever leaves)"
    group.add_argument("--position", metavar="POSITION", help=position)
    group.add_argument("--shoots", metavar="SIDE", help="the side on which they shoot: L or R")
    group.add_argument("--min-age", metavar="YEARS", help="the youngest that a candidate may be")
    group.add_argument("--max-age", metavar="YEARS", help="the oldest that a candidate may be")
    salary = "the highest salary, in full or in millions; needs --salaries"
    group.add_argument("--max-salary", metavar="AMOUNT", help=salary)
    group.add_argument(
        "--top", type=int, default=15, metavar="N", help="how many candidates to show (default: 15)"
    )
    add_filters(parser, TAKES)


def run(db: Database, args: Namespace) -> None:
    card = db.trade(
        args.first_side,
        args.second_side,
        position=args.position,
        shoots=args.shoots,
        min_age=args.min_age,
        max_age=args.max_age,
        max_salary=args.max_salary,
        top=args.top,
        games=args.games,
        html=args.html,
        **given_options(args),
    )
    show_card(card, args)
