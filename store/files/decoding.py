"""The one place where bytes become text."""

import codecs
import io
from contextlib import suppress
from typing import IO

from store.errors import UnrecognisedFile

HEAD_BYTES = 1 << 16
_CANDIDATES = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_UTF_8 = "utf-8-sig"
_ELSE_WINDOWS = "hockeytui-windows-1252"


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


# The first accent of a Windows file may come long after the head, which then passes for UTF-8.
codecs.register_error(_ELSE_WINDOWS, _as_windows_1252)


def _codec(head: bytes) -> tuple[str, str]:
    """The encoding and error handler for a file that starts like this."""
    head = head[:HEAD_BYTES]
    if b"\0" not in head[:512]:  # UTF-16 and UTF-32 have zeros in every ASCII letter
        return _UTF_8, _ELSE_WINDOWS
    from charset_normalizer import from_bytes

    match = from_bytes(
        head[: len(head) // 4 * 4 if len(head) > 4096 else None], cp_isolation=_CANDIDATES
    ).best()
    if match is None:
        raise UnrecognisedFile("not text")
    wide = match.encoding.startswith(("utf_16", "utf_32"))
    return (match.encoding, "replace") if wide else (_UTF_8, _ELSE_WINDOWS)


def decode(data: bytes) -> str:
    return data.decode(*_codec(data)).lstrip("\ufeff")


def as_utf8(data: bytes) -> bytes:
    if b"\0" not in data[:512] and not data.startswith(codecs.BOM_UTF8):
        with suppress(UnicodeDecodeError):
            if data.isascii() or data.decode():
                return data
    return decode(data).encode()


def text_stream(stream: IO[bytes], head: bytes) -> io.TextIOWrapper:
    """`stream` as text, with its line ends as they are. `head` is a copy of its first bytes."""
    return io.TextIOWrapper(stream, *_codec(head), newline="")
