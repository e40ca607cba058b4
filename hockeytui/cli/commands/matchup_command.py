"""`hockeytui matchup`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from hockeytui.cli.arguments import add_filters, add_html, given_options, show_card
from hockeytui.core.filters import SEASON_FILTERS

if TYPE_CHECKING:
    from hockeytui.api.database import Database

HELP = "prepare for a game: lines, special teams, goalies, line against line, and the chance of winning"
TAKES = SEASON_FILTERS


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("away", metavar="AWAY", help="the visiting team's code, such as TOR")
    parser.add_argument("home", metavar="HOME", help="the home team's code")
    for flag, metavar, meaning in (
        ("--injured", "NAME", "leave out a skater or goalie of either team"),
        ("--add", "NAME", "dress a skater who is back; TEAM:NAME for one from another team"),
        ("--goalie", "NAME", "the goalie who starts (default: whoever started most of the last ten games)"),
        ("--tired", "TEAM", "a team that played the day before"),
    ):
        parser.add_argument(flag, action="append", default=[], metavar=metavar, help=f"{meaning}; repeatable")
    add_html(parser)
    add_filters(parser, TAKES)


def run(db: Database, args: Namespace) -> None:
    card = db.matchup(
        args.away,
        args.home,
        injured=args.injured,
        add=args.add,
        goalie=args.goalie,
        tired=args.tired,
        html=args.html,
        **given_options(args),
    )
    show_card(card, args)
