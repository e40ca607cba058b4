"""The NHL's list of a club's players in one season, which has their birth dates and shooting hands."""

from datetime import date

from msgspec import Struct

from store.db.people import Biography
from store.errors import ReadError
from store.readers.nhl.common import decode_json

GROUPS = ("forwards", "defensemen", "goalies")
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
    """The players in UTF-8 JSON. A detail that is absent is left blank."""
    roster = decode_json(data, _Roster)
    players = [player for group in GROUPS for player in getattr(roster, group)]
    return [Biography(str(player.id), _birth_date(player), _hand(player)) for player in players]


def _birth_date(player: _Player) -> str:
    if not player.birth_date:
        return ""
    try:
        return date.fromisoformat(player.birth_date[:10]).isoformat()
    except ValueError:
        given = f"player {player.id} has the `birthDate` {player.birth_date!r}"
        raise ReadError(f"not in the shape that the NHL is known to use: {given}, not YYYY-MM-DD") from None


def _hand(player: _Player) -> str:
    hand = (player.shoots_catches or "").upper()
    return hand if hand in _HANDS else ""
