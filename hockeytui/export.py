"""`hockeytui --export`."""

from argparse import Namespace
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import pandas as pd

from hockeytui.arguments import filters_from, settings_from
from hockeytui.console import say, warn
from hockeytui.engine.steps import is_current, latest_fits, settings_of
from hockeytui.errors import QueryError, UsageError
from hockeytui.filters import Filters
from hockeytui.headless import bring_up_to_date
from hockeytui.queries.coverage import NO_ICE_TIME, coverage_note
from hockeytui.queries.library import Library
from hockeytui.queries.players import all_players
from hockeytui.queries.salaries import salary_note
from hockeytui.reports.about import stale_notice, stale_results, unused_filters
from hockeytui.reports.files import make_folder
from hockeytui.reports.write import check_printable, print_table, write_report
from hockeytui.tables import DEFAULT_TABLES, Table, get_table
from store.integrity import check_pages

_ATTEMPTS = 3


def run_export(args: Namespace) -> int:
    tables = {name: get_table(name) for name in args.table or DEFAULT_TABLES}
    format = args.format or "csv"
    if not args.export:
        raise UsageError("--export needs a folder, or - for standard output.")
    if args.export == "-" and len(tables) != 1:
        raise UsageError("--export - writes one table. Name it with --table.")
    filters, changes, folder = filters_from(args), settings_from(args), Path(args.export).expanduser()
    library = Library(args.db)
    # Whatever can be refused is refused before the fit.
    if args.export == "-":
        check_printable(format)
    with library.open() as db:
        check_pages(db)
    library.entries(filters, with_plays=False)
    if args.export != "-":
        make_folder(folder)

    with _fitted(library, filters, tables, changes):
        frames = {name: table.build(library, filters) for name, table in tables.items()}
        _warn_of_gaps(library, filters, frames)
        if args.export == "-":
            print_table(library, filters, *frames.popitem(), format)
        else:
            files = write_report(library, filters, frames, folder, format)
            say(f"Wrote {', '.join(file.name for file in files)} to {args.export}.")
    return 0


@contextmanager
def _fitted(
    library: Library, filters: Filters, tables: Mapping[str, Table], changes: Mapping[str, str]
) -> Iterator[None]:
    """Fit what the tables need, and hold the database still while they are built.

    Fits again if another program changed the games or settings meanwhile.
    """
    steps = [step for table in tables.values() for step in table.steps(filters)]
    compares_models = any(table.compares_models for table in tables.values())
    for attempts_left in reversed(range(_ATTEMPTS)):
        before = [entry.revision for entry in library.entries(filters, with_plays=False)]
        bring_up_to_date(library, filters, steps, changes, compares_models)
        with library.moment() as db:
            entries = library.entries(filters, with_plays=False)
            same_games = before == [entry.revision for entry in entries]
            # Fits that are current by the season's settings, but not by ours.
            overruled = any(
                is_current(db, entry, fit, settings_of(entry))
                > is_current(db, entry, fit, settings_of(entry, changes))
                for entry in entries
                for name, fit in latest_fits(db, entry.id).items()
                if name in steps
            )
            # A download in progress changes the games every time. The report then says that it is stale.
            if not overruled and (same_games or not attempts_left):
                yield
                return
    raise QueryError(
        "The stored fits have other settings, and could not be replaced. Is another fit running?"
    )


def _warn_of_gaps(library: Library, filters: Filters, tables: Mapping[str, pd.DataFrame]) -> None:
    entries = library.entries(filters, with_plays=False)
    for sentence in unused_filters(filters, tables):
        warn(sentence)
    if note := coverage_note(entries):
        warn(f"partial data: {note}. `hockeytui coverage` has the details.")
    if "pairs" in tables and not any(entry.games_with_ice_time for entry in entries):
        warn(NO_ICE_TIME)
    elif empty := [name for name, frame in tables.items() if frame.empty]:
        warn(f"no rows in {', '.join(empty)}. Check the filters, the model, and `hockeytui coverage`.")
    if "players" in tables and (note := salary_note(all_players(library, filters), filters)):
        warn(note)
    for caveat in library.caveats(entries, filters.model):
        warn(f"{caveat}.")
    if stale := stale_results(library, filters, entries, tables):
        warn(stale_notice(stale))
