"""`hockeytui fetch`."""

from __future__ import annotations

from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace
from typing import TYPE_CHECKING, Any

from hockeytui.cli.arguments import given_options
from store.download import service

if TYPE_CHECKING:
    from hockeytui.api.database import Database

HELP = "download a season's finished games that the database lacks, and its schedule"
TAKES = ("team", "playoffs")


def _rate(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not a number of requests a second") from None


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "seasons",
        nargs="+",
        metavar="SEASON",
        help="a season such as 2025-26, or a range such as 2023-24..2025-26",
    )
    parser.add_argument(
        "--team", default=SUPPRESS, metavar="CODE", help="only this team's games, such as TOR"
    )
    parser.add_argument(
        "--playoffs", action="store_true", default=SUPPRESS, help="the playoffs instead of the regular season"
    )
    add_service_arguments(parser)


def add_service_arguments(parser: ArgumentParser) -> None:
    pace = f"the most requests to make in a second (default: {service.DEFAULT_RATE:g})"
    parser.add_argument("--rate", type=_rate, metavar="N", help=pace)
    for part, url in service.DEFAULT_URLS.items():
        about = f"a base URL (default: ${service.url_variable(part)}, then {url})"
        parser.add_argument(f"--{part}-url", metavar="URL", help=about)


def service_options(args: Namespace) -> dict[str, Any]:
    return {name: getattr(args, name) for name in ("rate", "web_url", "stats_url", "reports_url")}


def run(db: Database, args: Namespace) -> None:
    db.fetch(*args.seasons, **service_options(args), **given_options(args))
