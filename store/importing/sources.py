"""Finds the files under the paths that a user names, and cuts large ones into pieces for the workers."""

import io
import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import IO, Any, NamedTuple

from store.errors import LimitError, ReadError, StoreError, UnrecognisedFile
from store.files import limits
from store.files.archives import is_packed, unpack
from store.files.tables.rows import PackedRows
from store.league_facts import LeagueFacts
from store.readers import read_games
from store.record import GameRecord

SMALL_BYTES = 4 * limits.MB  # a file up to this size is one worker's job
_ROW_BYTES = 200


class Source(NamedTuple):
    """A piece of work: a file on disk, a file's bytes, one game of a large file, or the reason for none."""

    name: str
    size: int
    content: Path | bytes | PackedRows | GameRecord | LeagueFacts | StoreError


def find_sources(paths: Iterable[Path]) -> Iterator[Source]:
    """The files on disk, unopened."""
    seen: set[str] = set()
    for path in paths:
        if not os.path.lexists(path):
            raise StoreError(f"{path} does not exist.")
        yield from _find(path, seen)


def _find(path: Path, seen: set[str]) -> Iterator[Source]:
    name = _printable(path)
    try:
        if path.is_file():
            yield Source(name, path.stat().st_size, path)
        elif not path.is_dir():
            yield Source(name, 0, UnrecognisedFile("not an ordinary file"))
        elif (folder := os.path.realpath(path)) not in seen:  # links can lead in circles
            seen.add(folder)
            for child in sorted(path.iterdir()):
                if child.name.startswith(".") and child.is_dir():
                    yield Source(_printable(child), 0, UnrecognisedFile("a hidden folder"))
                else:
                    yield from _find(child, seen)
    except OSError as error:
        yield Source(name, 0, ReadError(error.strerror or str(error)))


def _printable(path: Path) -> str:
    return str(path).encode(errors="replace").decode()


def looks_packed(source: Source) -> bool:
    try:
        assert isinstance(source.content, Path)
        with source.content.open("rb") as file:
            return is_packed(file.read(512))
    except OSError:
        return False


class _WatchedFile(io.FileIO):
    def __init__(self, path: Path, on_read: Callable[[int], None]) -> None:
        super().__init__(path)
        self._on_read = on_read

    def readinto(self, buffer: Any) -> Any:
        self._on_read(self.tell())
        return super().readinto(buffer)


def open_file(path: Path, on_read: Callable[[int], None] | None = None) -> Iterator[Source]:
    """What a file on disk holds, a little at a time. `on_read` is told how many bytes have been read."""
    name = _printable(path)
    try:
        file = io.BufferedReader(_WatchedFile(path, on_read), 1 << 18) if on_read else path.open("rb")
        with file:
            if path.stat().st_size > limits.FILE_BYTES:
                raise LimitError(f"larger than the limit of {limits.size_text(limits.FILE_BYTES)}")
            for inner, content in unpack(file, name):
                if isinstance(content, StoreError):
                    yield Source(inner, 0, content)
                else:
                    yield from _cut(content, inner)
    except LimitError as error:
        yield Source(name, 0, error)
    except OSError as error:
        yield Source(name, 0, ReadError(error.strerror or str(error)))


def _cut(stream: IO[bytes], name: str) -> Iterator[Source]:
    try:
        head = stream.read(limits.MB)  # most files end here, and a larger buffer costs time
        if len(head) == limits.MB:
            head += stream.read(SMALL_BYTES - len(head))
        if len(head) < SMALL_BYTES:
            yield Source(name, len(head), head)
            return
        for game in read_games(head, stream, name):
            rows = game.count if isinstance(game, PackedRows) else getattr(game, "size", 0)
            yield Source(name, _ROW_BYTES * rows, game)
    except LimitError:
        raise
    except StoreError as error:
        yield Source(name, 0, error)
