"""Finds the files under the paths that a user names."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from store.errors import ReadError, StoreError


class Source(NamedTuple):
    """A file to read."""

    name: str
    size: int
    path: Path

    def read(self) -> bytes:
        try:
            return self.path.read_bytes()
        except OSError as error:
            raise ReadError(error.strerror or str(error)) from error


def find_sources(paths: Iterable[Path]) -> Iterator[Source]:
    for path in paths:
        if not path.exists():
            raise StoreError(f"{path} does not exist.")
        for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
            if file.is_file():
                yield Source(str(file), file.stat().st_size, file)
