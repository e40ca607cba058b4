"""`hockeytui fit`."""

from argparse import ArgumentParser, Namespace

from hockeytui.arguments import add_filters, add_settings, filters_from, settings_from
from hockeytui.console import say, warn
from hockeytui.filters import SEASON_FILTERS
from models.metrics import get_metric, metric_names

HELP = "fit the models that are missing or out of date"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--model",
        dest="models",
        action="append",
        choices=[*metric_names(), "all"],
        help="repeatable (default: irl-dk and si, with the ratings and the held-out comparison)",
    )
    parser.add_argument("--force", action="store_true", help="fit again what is already up to date")
    add_filters(parser, SEASON_FILTERS)
    add_settings(parser)


def run(args: Namespace) -> int:
    from hockeytui.engine.steps import DEFAULT_STEPS
    from hockeytui.headless import fit_steps
    from hockeytui.queries.library import Library

    changes, library = settings_from(args), Library(args.db)
    named = args.models or ([args.model] if "model" in args else [])
    optional = [] if named and "all" not in named else list(DEFAULT_STEPS)
    if "all" in named:
        optional += sorted(metric_names(), key=lambda name: get_metric(name).slow)
    required = [name for name in named if name != "all"] or ["irl-dk", "si"]
    for entry in library.entries(filters_from(args)):
        outcome = fit_steps(library, entry, [*optional, *required], changes, args.force, required)
        for name, cause in outcome.failed.items():
            warn(f"{name} was not fitted: {cause}")
        say(f"{entry.key}: " + (f"fitted {', '.join(outcome.fitted)}." if outcome.fitted else "up to date."))
    return 0
