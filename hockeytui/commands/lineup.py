"""`hockeytui lineup`."""

from __future__ import annotations

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from hockeytui.arguments import add_filters, filters_from
from hockeytui.filters import SEASON_FILTERS

if TYPE_CHECKING:
    from hockeytui.queries.lineup import Lineup
    from hockeytui.queries.lineup_roster import LineupRequest
    from hockeytui.queries.view import SeasonView

HELP = "build a team's best four lines and three defence pairs, and compare them with those that it uses"
_SHOWN = ["slot", "player1", "player2", "player3", "ice_share_pct", "neutral_net_per60"]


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
    parser.add_argument(
        "--sides",
        action="store_true",
        help="keep wingers on their wing, and pair left and right shots on defence",
    )
    add_filters(parser, SEASON_FILTERS)


def run(args: Namespace) -> int:
    from hockeytui.headless import bring_up_to_date
    from hockeytui.queries.library import Library
    from hockeytui.queries.lineup import build_lineup

    library, filters = Library(args.db), filters_from(args)
    bring_up_to_date(library, filters, [filters.model, "ratings"], {})
    view = library.view(filters)
    _print(build_lineup(library, filters, _request(view, args)), str(view.entry.key))
    return 0


def _request(view: SeasonView, args: Namespace) -> LineupRequest:
    from hockeytui.queries.lineup_names import named_request

    shares = {name: given for name in ("forward_shares", "defence_shares") if (given := getattr(args, name))}
    request = named_request(view, args.lineup_team, args.pin, args.injured, args.add)
    return replace(request, sides=args.sides, **shares)


def _print(lineup: Lineup, season: str) -> None:
    from rich.console import Console

    from hockeytui.queries.lineup import HEADINGS, by_position
    from hockeytui.rendering import frame_table
    from hockeytui.text import printable

    console, table = Console(markup=False, highlight=False, emoji=False), by_position(lineup.table)[_SHOWN]
    titles = {"best": f"Best line-up for {lineup.team}, {season}", "used": "Used most in the last ten games"}
    for name, title in titles.items():
        console.print(printable(title), style="bold")
        console.print(frame_table(table[lineup.table["lineup"] == name], HEADINGS))
        console.print()
    units = "Goals/60 is a line's forecast at 5v5 in average company. Both line-ups get the same Ice%."
    for line in (lineup.verdict, *lineup.remarks, units):
        console.print(printable(line))
