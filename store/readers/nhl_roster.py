"""The NHL's list of a club's players in one season, which has their birth dates and shooting hands."""

from datetime import date

from msgspec import Struct

from store.people import Biography
from store.readers.nhl_common import decode_json

_HANDS = ("L", "R")


class _Player(Struct, rename="camel"):
    id: int
    birth_date: str | None = None
    shoots_catches: str | None = None


class _Roster(Struct):
    forwards: list[_Player]
    defensemen: list[_Player]
    goalies: list[_Player]


def read(data: bytes) -> list[Biography]:
    """The players in UTF-8 JSON. A detail that is absent or makes no sense is left blank."""
    roster = decode_json(data, _Roster)
    players = [*roster.forwards, *roster.defensemen, *roster.goalies]
    return [Biography(str(player.id), _birth_date(player), _hand(player)) for player in players]


def _birth_date(player: _Player) -> str:
    try:
        return date.fromisoformat((player.birth_date or "")[:10]).isoformat()
    except ValueError:
        return ""


def _hand(player: _Player) -> str:
    hand = (player.shoots_catches or "").upper()
    return hand if hand in _HANDS else ""
