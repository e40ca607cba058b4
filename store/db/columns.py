"""A game's events and stints by column. The tables hold the same for SQL; this loads ten times as fast."""

import struct
import zlib
from collections.abc import Sequence
from math import nan
from typing import Any

import msgspec

from store.game import Event, Game, Stint

TEXT = "text"
PLAYER_COLUMNS = ("player", "other", "assist1", "assist2", "goalie", "receiver")
# Type codes of the struct module, which NumPy reads too. Numbers are little-endian.
COLUMN_TYPES = {
    "events": {
        "period": "b", "second": "f", "type": TEXT, "home": "b", **dict.fromkeys(PLAYER_COLUMNS, "b"),
        "x": "f", "y": "f", "detail": TEXT, "minutes": "b", "home_lead": "b", "home_skaters": "b",
        "away_skaters": "b", "home_goalie": "?", "away_goalie": "?", "penalty_shot": "?",
        "goal_strength": TEXT, "stint": "i", "target_x": "f", "target_y": "f", "completed": "b",
        "no_shot": "?",
    },
    "stints": {
        "period": "b", "start": "f", "seconds": "f", "on_ice": "q", "home_goalie": "?", "away_goalie": "?",
        "home_lead": "b", "goalie_presumed": "?",
    },
}  # fmt: skip


def pack_columns(game: Game) -> bytes:
    """For each table and column, its bytes; for text, the distinct words and the bytes of their numbers."""
    packed = {}
    for table, row_type, rows in (("events", Event, game.events), ("stints", Stint, game.stints)):
        values = zip(*map(msgspec.structs.astuple, rows), strict=True)
        columns = dict(zip(row_type.__struct_fields__, values, strict=False))
        packed[table] = {
            name: _pack(columns.get(name, ()), code) for name, code in COLUMN_TYPES[table].items()
        }
    return zlib.compress(msgspec.msgpack.encode(packed), 1)


def _pack(values: Sequence[Any], code: str) -> bytes | tuple[list[str], bytes]:
    if code == TEXT:
        numbers = {word: number for number, word in enumerate(dict.fromkeys(values))}
        return list(numbers), struct.pack(f"<{len(values)}i", *map(numbers.__getitem__, values))
    if code == "f" and None in values:
        values = [nan if value is None else value for value in values]
    return struct.pack(f"<{len(values)}{code}", *values)


def unpack_columns(data: bytes) -> dict[str, dict[str, Any]]:
    """Raises zlib.error if they are damaged."""
    return msgspec.msgpack.decode(zlib.decompress(data))
