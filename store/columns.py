"""How a field of an event or a stint is held in a frame. The codec and the frames follow these marks."""

from math import nan
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import Struct

TEXT = "text"


class Held(NamedTuple):
    type_code: str  # TEXT, or a code of the struct module, which NumPy reads too
    is_player: bool = False  # a slot in a game, and a row of `players` in a season


Flag = Annotated[int | bool, Held("?")]
SmallInt = Annotated[int, Held("b")]
Int = Annotated[int, Held("i")]
BitMask = Annotated[int, Held("q")]
Slot = Annotated[int, Held("b", is_player=True)]
Number = Annotated[float, Held("f")]
OptionalNumber = Annotated[float | None, Held("f")]
Word = Annotated[str, Held(TEXT)]


class DeclaredColumn(NamedTuple):
    name: str
    type_code: str
    is_player: bool
    default: Any  # stands in where a blob is older than the field; msgspec.NODEFAULT if none is


def declared_columns(row_type: type[Struct]) -> list[DeclaredColumn]:
    """The fields that are annotated with one of the types above."""
    columns = []
    for field in msgspec.structs.fields(row_type):
        default = nan if field.default is None else field.default
        for held in getattr(field.type, "__metadata__", ()):
            columns.append(DeclaredColumn(field.name, held.type_code, held.is_player, default))
    return columns
