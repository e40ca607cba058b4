"""`hockeytui pair`."""

from argparse import ArgumentParser, Namespace

from hockeytui.arguments import add_filters, filters_from
from hockeytui.console import warn
from hockeytui.errors import QueryError, UsageError
from hockeytui.filters import SCOPE_FILTERS, SEASON_FILTERS

HELP = "print one pair's card: together, apart, chemistry and forecast"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("names", nargs=2, metavar="NAME", help="a name, part of one, or an id")
    add_filters(parser, (*SEASON_FILTERS, "model", *SCOPE_FILTERS, "without"))


def run(args: Namespace) -> int:
    from rich.console import Console

    from hockeytui.cards.marks import heading
    from hockeytui.cards.pair import pair_card
    from hockeytui.headless import bring_up_to_date
    from hockeytui.queries.coverage import NO_ICE_TIME, coverage_note
    from hockeytui.queries.library import Library
    from hockeytui.queries.lookup import find_pair
    from hockeytui.queries.seasons import describe_seasons
    from hockeytui.tables import get_table
    from models.metrics import get_metric

    library, filters = Library(args.db), filters_from(args)
    entries = library.entries(filters)
    if not any(entry.games_with_ice_time for entry in entries):
        raise QueryError(NO_ICE_TIME)
    bring_up_to_date(library, filters, get_table("pairs").steps(filters), {})
    pair = find_pair(library, filters, *args.names)
    if pair.ids[0] == pair.ids[1]:
        raise UsageError("Both names mean the same player.")
    console = Console()
    strength = "all strengths" if filters.strength == "all" else filters.strength
    console.print(
        heading(describe_seasons(entries), get_metric(filters.model).label, strength, "times in minutes")
    )
    console.print(pair_card(library, filters, pair, keys=False))
    if note := coverage_note(entries):
        warn(f"partial data: {note}.")
    for caveat in library.caveats(entries, filters.model):
        warn(f"{caveat}.")
    return 0
