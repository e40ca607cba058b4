"""`hockeytui fit`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from hockeytui.cli.arguments import SETTING_FLAGS, add_filters, add_settings, given_options
from hockeytui.core.filters import STORED_SEASON_FILTERS
from models.metrics import metric_names

if TYPE_CHECKING:
    from hockeytui.api.database import Database

HELP = "fit the models that are missing or out of date"
TAKES = (*STORED_SEASON_FILTERS, "model", *SETTING_FLAGS)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--model",
        dest="models",
        action="append",
        choices=[*metric_names(), "all"],
        help="a model to fit; repeatable (default: irl-dk and si, with expected goals, the ratings and "
        "the held-out comparison)",
    )
    parser.add_argument("--force", action="store_true", help="fit again what is already up to date")
    add_filters(parser, STORED_SEASON_FILTERS)
    add_settings(parser)


def run(db: Database, args: Namespace) -> None:
    options = given_options(args)
    before_the_command = options.pop("model", None)
    db.fit(model=args.models or before_the_command, force=args.force, **options)
