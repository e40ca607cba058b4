"""`hockeytui --export`."""

from argparse import Namespace
from pathlib import Path

from hockeytui.arguments import filters_from, settings_from
from hockeytui.console import say, warn
from hockeytui.errors import UsageError
from hockeytui.headless import bring_up_to_date
from hockeytui.queries.coverage import NO_ICE_TIME, coverage_note
from hockeytui.queries.library import Library
from hockeytui.reports.write import print_table, write_report
from hockeytui.tables import DEFAULT_TABLES, get_table


def run_export(args: Namespace) -> int:
    tables = {name: get_table(name) for name in args.table or DEFAULT_TABLES}
    format = args.format or "csv"
    if not args.export:
        raise UsageError("--export needs a folder, or - for standard output.")
    if args.export == "-" and len(tables) != 1:
        raise UsageError("--export - writes one table. Name it with --table.")
    library, filters, changes = Library(args.db), filters_from(args), settings_from(args)
    steps = [step for table in tables.values() for step in table.steps(filters)]
    bring_up_to_date(
        library, filters, steps, changes, any(table.compares_models for table in tables.values())
    )

    frames = {name: table.build(library, filters) for name, table in tables.items()}
    entries = library.entries(filters, with_plays=False)
    if note := coverage_note(entries):
        warn(f"partial data: {note}. `hockeytui coverage` has the details.")
    if "pairs" in tables and not any(entry.games_with_ice_time for entry in entries):
        warn(NO_ICE_TIME)
    if args.export == "-":
        print_table(library, filters, *frames.popitem(), format)
    else:
        files = write_report(library, filters, frames, Path(args.export).expanduser(), format)
        say(f"Wrote {', '.join(file.name for file in files)} to {args.export}.")
    return 0
