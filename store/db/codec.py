"""Tables as compressed columns, which load far faster than rows. Unlike a pickle, they execute nothing.

Import workers use this module, so it does without pandas; `frame_blobs` turns columns into frames.
"""

import struct
import zlib
from collections.abc import Sequence
from math import nan
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from store.columns import TEXT, DeclaredColumn
from store.compression import FAST, compress, decompress
from store.game import EVENT_COLUMNS, STINT_COLUMNS, Game

T = TypeVar("T")
_CATEGORY_CODE = "i"


class PackedColumn(Struct, omit_defaults=True, gc=False):
    dtype: str  # as NumPy or pandas names it
    data: bytes = b""  # the numbers, or each row's position in `categories`
    categories: list[Any] | None = None
    values: list[Any] | None = None  # in place of `data`, for text and for pandas' own types
    crc: int | None = None  # only in uncompressed blobs; the others have a checksum of their own


Columns = dict[str, PackedColumn]
# The first release stored a game's columns without their types: numbers, or words and their codes.
_GameColumn = PackedColumn | bytes | tuple[list[str], bytes]


class GameColumns(Struct):
    events: Columns
    stints: Columns


def encode_table(columns: Columns) -> bytes:
    return compress(msgspec.msgpack.encode(columns), FAST)


def _decode(blob: bytes, shape: type[T]) -> T:
    try:
        return msgspec.msgpack.decode(decompress(blob), type=shape)
    except (msgspec.DecodeError, TypeError) as error:
        raise ValueError(str(error)) from error


def decode_table(blob: bytes) -> Columns:
    """Raises ValueError if the blob is damaged."""
    columns = _decode(blob, Columns)
    for name, column in columns.items():
        if column.crc is not None and column.crc != zlib.crc32(column.data):
            raise ValueError(f"the checksum of {name} is wrong")
    return columns


def encode_game(game: Game) -> bytes:
    columns = GameColumns(_by_column(game.events, EVENT_COLUMNS), _by_column(game.stints, STINT_COLUMNS))
    return compress(msgspec.msgpack.encode(columns))


def decode_game(blob: bytes) -> GameColumns:
    """With every declared column, however old the blob. Raises ValueError if it is damaged."""
    tables = _decode(blob, dict[str, dict[str, _GameColumn]])
    return GameColumns(
        _completed(tables["events"], EVENT_COLUMNS), _completed(tables["stints"], STINT_COLUMNS)
    )


def row_count(columns: Columns) -> int:
    """Of a game's events or stints, whose periods take a byte each."""
    return len(columns["period"].data)


def dtype_of(declared: DeclaredColumn) -> str:
    return "<" + (_CATEGORY_CODE if declared.type_code == TEXT else declared.type_code)


def _by_column(rows: Sequence[Struct], declarations: list[DeclaredColumn]) -> Columns:
    values: dict[str, Sequence[Any]] = {}
    if rows:
        transposed = zip(*map(msgspec.structs.astuple, rows), strict=True)
        values = dict(zip(rows[0].__struct_fields__, transposed, strict=True))
    return {declared.name: _pack(values.get(declared.name, ()), declared) for declared in declarations}


def _pack(values: Sequence[Any], declared: DeclaredColumn) -> PackedColumn:
    if declared.type_code == TEXT:
        codes = {word: code for code, word in enumerate(dict.fromkeys(values))}
        data = struct.pack(f"<{len(values)}{_CATEGORY_CODE}", *map(codes.__getitem__, values))
        return PackedColumn(dtype_of(declared), data, categories=list(codes))
    if declared.type_code == "f" and None in values:
        values = [nan if value is None else value for value in values]
    return PackedColumn(dtype_of(declared), struct.pack(f"<{len(values)}{declared.type_code}", *values))


def _completed(stored: dict[str, _GameColumn], declarations: list[DeclaredColumn]) -> Columns:
    columns: Columns = {}
    for declared in declarations:
        column = stored.get(declared.name)
        if column is None:
            column = _pack([declared.default] * row_count(columns), declared)
        elif isinstance(column, bytes):
            column = PackedColumn(dtype_of(declared), column)
        elif isinstance(column, tuple):
            words, codes = column
            column = PackedColumn(dtype_of(declared), codes, categories=words)
        columns[declared.name] = column
    return columns
