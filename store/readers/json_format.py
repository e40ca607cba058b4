"""What a reader of JSON declares."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from store.league_facts import LeagueFacts
from store.record import GameRecord


class JsonFormat(NamedTuple):
    recognises: Callable[[bytes], bool]
    read: Callable[[bytes, str], Sequence[GameRecord | LeagueFacts]]  # from the reply and its file's name


def has_fields(data: bytes, *names: str) -> bool:
    """A search for their names costs far less than parsing, and still recognises a file cut short."""
    return all(f'"{name}"'.encode() in data for name in names)
