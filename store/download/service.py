"""Where the NHL's data is, and on what terms. Standard library only: the command line imports it."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

TERMS_NOTICE = (
    "Game data belongs to the NHL. Its terms, at https://www.nhl.com/info/terms-of-service, are reported to "
    "allow personal, non-commercial use and to restrict automated collection. Read them before you go on."
)
DEFAULT_URLS = {
    "web": "https://api-web.nhle.com/v1",
    "stats": "https://api.nhle.com/stats/rest/en",
    "reports": "https://www.nhl.com/scores/htmlreports",
}
DEFAULT_RATE = 2.0
MIN_RATE = 0.01
MAX_RATE = 1000.0
FIRST_SEASON = 2009  # before it, the NHL's play-by-play has only goals, shots and penalties


def url_variable(part: str) -> str:
    return f"HOCKEYTUI_{part.upper()}_URL"


def _base_url(part: str) -> str:
    return os.environ.get(url_variable(part)) or DEFAULT_URLS[part]


@dataclass(frozen=True)
class Service:
    """Each base URL defaults to its environment variable, and then to the NHL's."""

    web: str = field(default_factory=lambda: _base_url("web"))
    stats: str = field(default_factory=lambda: _base_url("stats"))
    reports: str = field(default_factory=lambda: _base_url("reports"))
    rate: float = DEFAULT_RATE  # requests a second, at most
    timeout: float = 30  # seconds without a byte

    def season_games(self, year: int, game_type: int) -> str:
        query = f"season={year}{year + 1}%20and%20gameType={game_type}"
        return f"{self.stats.rstrip('/')}/game?cayenneExp={query}"

    def club_games(self, year: int, team: str) -> str:
        return f"{self.web.rstrip('/')}/club-schedule-season/{team}/{year}{year + 1}"

    def week(self, day: str) -> str:
        return f"{self.web.rstrip('/')}/schedule/{quote(day, safe='')}"

    def standings(self, day: str) -> str:
        return f"{self.web.rstrip('/')}/standings/{day}"

    def roster(self, year: int, team: str) -> str:
        return f"{self.web.rstrip('/')}/roster/{team}/{year}{year + 1}"

    def play_by_play(self, game_id: str) -> str:
        return f"{self.web.rstrip('/')}/gamecenter/{game_id}/play-by-play"

    def shift_chart(self, game_id: str) -> str:
        return f"{self.stats.rstrip('/')}/shiftcharts?cayenneExp=gameId={game_id}"

    def shift_report(self, game_id: str, home: bool) -> str:
        year = int(game_id[:4])
        return f"{self.reports.rstrip('/')}/{year}{year + 1}/{report_name(game_id, home)}"


def report_name(game_id: str, home: bool) -> str:
    return f"T{'H' if home else 'V'}{game_id[4:]}.HTM"


def cache_folder(database: Path) -> Path:
    """Where a database's raw replies are kept."""
    return database.parent / f"{database.stem}-downloads"


def is_first_download(cache_dir: Path) -> bool:
    """Whether to show TERMS_NOTICE. The folder is made when the first game arrives."""
    return not cache_dir.exists()
