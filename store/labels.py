"""Season labels, NHL game ids and game clocks. Standard library only: the command line imports it."""

import re
from datetime import date
from functools import lru_cache
from typing import NamedTuple

NHL = "NHL"
PWHL = "PWHL"
UNLABELLED = "unlabelled"  # the league or season of data that gives none
PERIOD_SECONDS = 1200
REGULAR_SEASON = 2
PLAYOFFS = 3

_SEASON = re.compile(r"(\d{4})[-–/_]?(\d{2}|\d{4})")
_CLOCK = re.compile(r"(\d{1,3}):([0-5]\d)")


class SeasonKey(NamedTuple):
    """Games that are fitted together."""

    league: str
    season: str
    playoffs: bool

    def __str__(self) -> str:
        league = "" if self.league == NHL else f"{self.league} "
        return f"{league}{self.season}{' playoffs' if self.playoffs else ''}"


def season_label(start_year: int) -> str:
    return f"{start_year}-{(start_year + 1) % 100:02d}"


def season_start_year(text: str) -> int | None:
    """2013 for `2013-14`, `2013-2014` or `20132014`; None for any other kind of label."""
    match = _SEASON.fullmatch(text.strip())
    if match and int(match[2]) in (int(match[1]) + 1, (int(match[1]) + 1) % 100):
        return int(match[1])
    return None


def normalise_season(text: str) -> str:
    """One spelling for two-year seasons. Other labels, such as a tournament's, stay as they are."""
    year = season_start_year(text)
    return text.strip() if year is None else season_label(year)


class SeasonRange(NamedTuple):
    """One season, or all from `first` to `last`. An empty end is open."""

    first: str
    last: str

    @classmethod
    def parse(cls, text: str) -> "SeasonRange":
        """From `2013-14`, `2011-12..2013-14` or `2011-12..`. Raises ValueError."""
        ends = [normalise_season(part) for part in text.split("..")]
        if not any(ends) or len(ends) > 2 or any(end.startswith(".") for end in ends):
            raise ValueError(f"{text!r} is not a season such as 2013-14, or a range such as 2011-12..2013-14")
        seasons = cls(ends[0], ends[-1])
        if all(end[:4].isdecimal() for end in seasons) and seasons.first[:4] > seasons.last[:4]:
            raise ValueError(f"{text!r} runs backwards; write {seasons.last}..{seasons.first}")
        return seasons

    @property
    def is_closed(self) -> bool:
        return bool(self.first and self.last)

    def among(self, labels: list[str]) -> list[str]:
        """Those that it holds of a league's seasons, which are in order of time.

        An end that is not one of them is compared as text, which orders years.
        """
        first, last = (end.casefold() for end in self)
        folded = [label.casefold() for label in labels]
        if first == last:
            return [label for label in labels if label.casefold() == first]

        def is_within(place: int, label: str) -> bool:
            begun = place >= folded.index(first) if first in folded else first <= label
            over = place > folded.index(last) if last in folded else "" < last < label
            return begun and not over

        return [labels[place] for place, label in enumerate(folded) if is_within(place, label)]

    def __str__(self) -> str:
        return self.first if self.first == self.last else f"{self.first}..{self.last}"


def one_season(text: str) -> str:
    """The label of a single season. Raises ValueError."""
    seasons = SeasonRange.parse(text)
    if seasons.first != seasons.last:
        raise ValueError(f"{text!r} is a range, where one season is needed")
    return seasons.first


def season_start(day: date, playoffs: bool) -> int:
    """The year in which the season of a game began. Playoffs have run as late as September."""
    return day.year - 1 if playoffs or day.month < 8 else day.year


def stages_to_update(today: date, season: str | None = None) -> list[SeasonKey]:
    """The NHL's regular season of that label or of today, and its playoffs if they can have begun."""
    label = normalise_season(season or season_label(season_start(today, playoffs=False)))
    has_playoffs = today >= date((season_start_year(label) or today.year) + 1, 4, 1)
    return [SeasonKey(NHL, label, playoffs) for playoffs in (False, True)[: 1 + has_playoffs]]


def split_nhl_game_id(game_id: str) -> tuple[str, int] | None:
    """The season label and game type within an id such as 2013020587."""
    if re.fullmatch(r"(19|20)\d{8}", game_id, re.ASCII):
        return season_label(int(game_id[:4])), int(game_id[4:6])
    return None


@lru_cache(maxsize=4096)
def clock_seconds(text: str | None) -> int | None:
    """Seconds in `MM:SS`; None if it is blank or no clock."""
    match = _CLOCK.fullmatch(text.strip()) if text else None
    return int(match[1]) * 60 + int(match[2]) if match else None
