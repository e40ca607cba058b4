"""`hockeytui fetch`."""

from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace
from contextlib import suppress
from typing import TYPE_CHECKING

from hockeytui.console import progress_bar, say, warn
from hockeytui.text import first_few
from store.download import service

if TYPE_CHECKING:
    from store.download.season import FetchReport

HELP = "download a season's finished games that the database lacks"
_LISTED = 20


def _rate(text: str) -> float:
    with suppress(ValueError):
        if service.MIN_RATE <= (rate := float(text)) <= service.MAX_RATE:
            return rate
    raise ArgumentTypeError(f"must be a number between {service.MIN_RATE:g} and {service.MAX_RATE:g}")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("seasons", nargs="+", metavar="SEASON", help="such as 2025-26")
    parser.add_argument(
        "--team", default=SUPPRESS, metavar="CODE", help="only this team's games, such as TOR"
    )
    parser.add_argument("--playoffs", action="store_true", default=SUPPRESS, help="the playoffs instead")
    pace = f"requests a second, at most (default: {service.DEFAULT_RATE:g})"
    parser.add_argument("--rate", type=_rate, default=service.DEFAULT_RATE, metavar="N", help=pace)
    for part, url in service.DEFAULT_URLS.items():
        about = f"a base URL (default: ${service.url_variable(part)}, then {url})"
        parser.add_argument(f"--{part}-url", metavar="URL", help=about)


def run(args: Namespace) -> int:
    from hockeytui.errors import UsageError
    from store.database import open_database
    from store.download.extras import Extras
    from store.download.season import club_code, fetch_season, start_year
    from store.errors import DownloadError

    try:
        seasons = {start_year(season): season for season in args.seasons}.values()
        team = club_code(args.team) if "team" in args else None
    except DownloadError as error:
        raise UsageError(str(error)) from error
    urls = {part: url for part in service.DEFAULT_URLS if (url := getattr(args, f"{part}_url"))}
    nhl = service.Service(**urls, rate=args.rate)
    cache_dir = service.cache_folder(args.db)
    extras = Extras()
    if service.is_first_download(cache_dir):
        say(service.TERMS_NOTICE)
    with open_database(args.db) as db:
        for season in seasons:
            with progress_bar() as progress:
                report = fetch_season(
                    db,
                    season,
                    playoffs="playoffs" in args,
                    team=team,
                    cache_dir=cache_dir,
                    progress=progress,
                    service=nhl,
                    extras=extras,
                )
            _tell(report)
    return 0


def _tell(report: "FetchReport") -> None:
    lines = [f"game {game} was not downloaded: {cause}" for game, cause in report.failed]
    lines += [f"game {game} is incomplete: {cause}" for game, cause in report.incomplete]
    for line in first_few(lines, _LISTED, "games"):
        warn(line)
    for line in report.warnings:
        warn(line)
    say(report.summary())
