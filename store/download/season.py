"""Downloads the finished games of a season that the database lacks, and keeps its schedule."""

import re
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from sqlite_utils import Database

from store.db.dressed import without_birth_dates
from store.db.fixtures import save_fixtures
from store.db.stated_rules import save_rules
from store.download.client import Client
from store.download.extras import Extras
from store.download.replies import GameReplies
from store.download.rosters import Rosters
from store.download.schedule import UPGRADE, divisions_on, season_games
from store.download.service import FIRST_SEASON, Service
from store.errors import Absent, ChangedReply, DownloadError, Unavailable
from store.importing.game_writer import Outcome, store_records
from store.importing.packing import Labels, pack_record
from store.labels import NHL, SeasonKey, season_label, season_start_year
from store.league_facts import CANCELLED, FINISHED, Fixture
from store.nhl_divisions import LAST_KNOWN_YEAR
from store.progress import Progress
from store.readers.nhl.common import team_code

_FAILURES_IN_A_ROW = 5
_CLUB_CODE = re.compile("[A-Z]{3}")


@dataclass
class FetchReport:
    key: SeasonKey
    finished: int = 0  # games that the NHL lists as played
    to_come: int = 0  # of a regular season; a list of playoffs has games that will never be needed
    games: list[Outcome] = field(default_factory=list)  # those that were looked at and are stored
    failed: list[tuple[str, str]] = field(default_factory=list)  # game, why its plays did not arrive
    incomplete: list[tuple[str, str]] = field(default_factory=list)  # game, what it lacks and why
    warnings: list[str] = field(default_factory=list)  # whatever else the user should know
    ageless: int = 0  # players who are new with these games, and whose birth date no roster gave
    requests: int = 0

    def summary(self) -> str:
        schedule = f" The schedule has {self.to_come:,} still to come." if self.to_come else ""
        if not self.finished:
            return f"{self.key}: the NHL lists no finished game yet.{schedule}"
        replaced = sum(game.replaced for game in self.games)
        counts = {"incomplete": len(self.incomplete), "not downloaded": len(self.failed)}
        parts = [
            f"{self.finished:,} finished",
            f"{sum(game.changed for game in self.games):,} new or changed",
        ]
        if replaced:
            parts.append(f"{replaced:,} replacing an earlier version")
        parts += [f"{count:,} {what}" for what, count in counts.items() if count]
        advice = " Fetch again later." if any(counts.values()) else ""
        return f"{self.key} games: {', '.join(parts)}.{advice}{schedule}"


def start_year(season: str) -> int:
    """Raises DownloadError for a label that names no season on offer."""
    year = season_start_year(season)
    if year is None:
        raise DownloadError(f"{season} is not a season. Write it as 2025-26.")
    if year < FIRST_SEASON:
        raise DownloadError(f"The NHL's full play-by-play starts in {season_label(FIRST_SEASON)}.")
    return year


def club_code(team: str) -> str:
    if not _CLUB_CODE.fullmatch(code := team_code(team.strip())):
        raise DownloadError(f"{team} is not a team's code. Write it with three letters, such as TOR.")
    return code


def fetch_season(
    db: Database,
    season: str,
    *,
    cache_dir: Path,
    playoffs: bool = False,
    team: str | None = None,
    progress: Progress = lambda *_: None,
    service: Service | None = None,
    sleep: Callable[[float], None] = time.sleep,
    extras: Extras | None = None,
) -> FetchReport:
    """Each game is stored as it arrives, so no exception, even from `progress` or `sleep`, loses any.

    Raises DownloadError, whose message says what to do.
    """
    year = start_year(season)
    club = club_code(team) if team else None
    extras = extras or Extras()
    report = FetchReport(SeasonKey(NHL, season_label(year), playoffs))
    folder = cache_dir / (report.key.season + ("-playoffs" if playoffs else ""))
    with closing(Client(service or Service(), sleep)) as client:
        progress(f"Listing the games of {report.key}", 0, 0)
        listed = season_games(client, report.key, year, club)
        save_fixtures(db, listed)
        fixtures = [game for game in listed if game.state == FINISHED]
        report.finished = len(fixtures)
        report.to_come = 0 if playoffs else sum(game.state not in (FINISHED, CANCELLED) for game in listed)
        if fixtures and year > LAST_KNOWN_YEAR and not playoffs:
            save_rules(db, divisions_on(client, fixtures[-1].date))
        complete = _complete_games(db, report.key)
        ageless = without_birth_dates(db, NHL, report.key.season)
        wanted = [game for game in fixtures if _is_wanted(game, complete, folder)]
        failures: list[DownloadError] = []
        for done, game in enumerate(wanted):
            progress(f"Downloading {report.key}", done, len(wanted))
            try:
                _fetch_game(db, client, GameReplies(game, folder), extras, report)
                failures.clear()
            except (Unavailable, ChangedReply) as error:
                report.failed.append((game.game_id, str(error)))
                failures.append(error)
            # The NHL lacks some games for good, and a later run starts with those: they must not end it.
            broken = [error for error in failures if not isinstance(error, Absent)]
            if len(broken) >= _FAILURES_IN_A_ROW:
                raise _giving_up(broken[-1], game)
        if wanted:
            progress(f"Downloading {report.key}", len(wanted), len(wanted))
        if failures and not report.games and not complete:
            raise _giving_up(failures[-1], wanted[-1])
        rosters = Rosters(client, extras.rosters, year, cache_dir / report.key.season)
        _fetch_rosters(db, rosters, fixtures, report, progress)
        report.warnings += extras.take_warnings()
        report.ageless = len(without_birth_dates(db, NHL, report.key.season) - ageless)
        report.requests = client.requests
    return report


def _complete_games(db: Database, key: SeasonKey) -> set[str]:
    """The stored games that have all their plays, and real shifts."""
    rows = db.execute(
        """SELECT game_id FROM games g JOIN seasons s ON s.id = g.season
           WHERE (s.league, s.season, s.playoffs, status, toi_source) = (?, ?, ?, 'complete', 'shifts')""",
        key,
    )
    return {game_id for (game_id,) in rows}


def _is_wanted(game: Fixture, complete: set[str], folder: Path) -> bool:
    return game.game_id not in complete or GameReplies(game, folder).may_change(date.today())


def _fetch_game(
    db: Database, client: Client, replies: GameReplies, extras: Extras, report: FetchReport
) -> None:
    if replies.may_change(date.today()) or not replies.load_kept():
        replies.download(client, extras.reports)
    [outcome] = store_records(db, [pack_record(record, Labels()) for record in replies.records])
    report.games.append(outcome)
    report.warnings += [f"game {outcome.game_id}: {warning}" for warning in replies.warnings]
    report.warnings += outcome.warnings
    if outcome.status != "complete":
        report.incomplete.append((outcome.game_id, " ".join([f"{outcome.reason}.", *replies.notes])))


def _fetch_rosters(
    db: Database, rosters: Rosters, fixtures: list[Fixture], report: FetchReport, progress: Progress
) -> None:
    clubs = _clubs_in(db, report.key, {game.game_id for game in fixtures})
    with_new_games = _clubs_in(db, report.key, {game.game_id for game in report.games if game.changed})
    for done, club in enumerate(clubs):
        progress(f"Reading the rosters of {report.key}", done, len(clubs))
        report.warnings += rosters.store(db, club, club in with_new_games)


def _clubs_in(db: Database, key: SeasonKey, game_ids: set[str]) -> list[str]:
    rows = db.execute(
        """SELECT game_id, home, away FROM games g JOIN seasons s ON s.id = g.season
           WHERE (s.league, s.season, s.playoffs) = (?, ?, ?)""",
        key,
    )
    clubs = {club for game_id, home, away in rows if game_id in game_ids for club in (home, away)}
    # A code becomes part of an address and of a file's name.
    return sorted(club for club in clubs if _CLUB_CODE.fullmatch(club or ""))


def _giving_up(error: DownloadError, game: Fixture) -> DownloadError:
    advice = f" {UPGRADE}" if isinstance(error, (ChangedReply, Absent)) else ""
    return type(error)(f"The download stopped at game {game.game_id}. {error}{advice}")
