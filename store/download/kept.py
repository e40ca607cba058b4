"""Replies are kept compressed, where `hockeytui import` can read them."""

import gzip
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from store.errors import DownloadError
from store.files.whole_files import write_whole


def keep_reply(path: Path, body: bytes) -> None:
    with _writing(path.parent):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path.parent, {path.name: gzip.compress(body, 6, mtime=0)})


def mark_as_seen(path: Path) -> None:
    with _writing(path.parent):
        path.touch()


def kept_reply(path: Path) -> bytes | None:
    """None if it is missing or damaged."""
    try:
        return gzip.decompress(path.read_bytes())
    except (OSError, EOFError, zlib.error):
        return None


@contextmanager
def _writing(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise DownloadError(
            f"Replies cannot be kept in {folder}: {error.strerror}.",
            "Make room there, or choose another place with --db.",
        ) from error
