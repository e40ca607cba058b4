"""What the readers of HockeyTech's replies share. A reply echoes its request's key, which is never read."""

from datetime import date
from typing import TypeVar

from msgspec import Struct

from store.errors import ReadError, UnrecognisedFile
from store.files.tables import cells
from store.labels import PWHL, SeasonKey, season_label, season_start
from store.readers.nhl import common
from store.record import Person

T = TypeVar("T")
# A game's replies give its season only as a number, and do not say that it is a preseason.
_PWHL_PRESEASONS = (2, 4, 7, 10)
_PWHL_PLAYOFFS = (3, 6, 9)
_POSITIONS = {"LW": "L", "RW": "R", "LD": "D", "RD": "D"}


class Request(Struct):
    client_code: str
    game_id: str | int = ""

    @property
    def league(self) -> str:
        return self.client_code.upper()


class Player(Struct, rename="camel"):
    id: str | int | None = None
    first_name: str | None = None
    last_name: str | None = None
    jersey_number: str | int | None = None
    position: str | None = None
    birth_date: str | None = None

    @property
    def key(self) -> str | None:
        return None if self.id in (None, 0, "", "0") else str(self.id)

    def person(self, home: bool | None, starts: bool = False) -> Person:
        position = _POSITIONS.get(self.position or "", self.position or "")
        number = str(self.jersey_number)
        return Person(
            self.key or "",
            cells.text(f"{self.first_name or ''} {self.last_name or ''}"),
            home,
            position if position in common.POSITIONS else "",
            int(number) if number.isdecimal() else None,
            birth_date=birth_date(self.birth_date),
            starter=starts and position == "G",
        )


def decode(data: bytes, shape: type[T]) -> T:
    return common.decode_json(data, shape, "HockeyTech")


def birth_date(text: str | None) -> str:
    """The feed writes an unknown one as nothing, or as zeros."""
    return day_of(text) if text and not text.startswith("0000") else ""


def day_of(text: str) -> str:
    try:
        return date.fromisoformat(text[:10]).isoformat()
    except ValueError:
        raise ReadError(f"not in the shape that HockeyTech is known to use: {text!r} is no date") from None


def is_preseason(league: str, season_id: int) -> bool:
    return league == PWHL and season_id in _PWHL_PRESEASONS


def season_of(league: str, season_id: int, day: str, series_letter: str = "") -> SeasonKey:
    if is_preseason(league, season_id):
        raise UnrecognisedFile("a preseason or exhibition game")
    playoffs = bool(series_letter) or (league == PWHL and season_id in _PWHL_PLAYOFFS)
    return SeasonKey(league, season_label(season_start(date.fromisoformat(day), playoffs)), playoffs)
