"""The one place where bytes become text: UTF-8, UTF-16, UTF-32 or Windows-1252."""

import codecs
import io
from contextlib import suppress
from json import detect_encoding
from typing import IO

HEAD_BYTES = 1 << 16
_ELSE_WINDOWS = "hockeytui-windows-1252"


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


# A table is read as a stream, and the first accent of a Windows file may come anywhere in it.
codecs.register_error(_ELSE_WINDOWS, _as_windows_1252)


def decode(data: bytes) -> str:
    return data.decode(detect_encoding(data), _ELSE_WINDOWS).lstrip("\ufeff")


def as_utf8(data: bytes) -> bytes:
    if detect_encoding(data) == "utf-8":
        # Checking is several times as fast as converting, and a season's JSON is most of a gigabyte.
        with suppress(UnicodeDecodeError):
            if data.isascii() or data.decode():
                return data
    return decode(data).encode()


def text_stream(stream: IO[bytes], head: bytes) -> io.TextIOWrapper:
    """`stream` as text, with its line ends as they are. `head` is a copy of its first bytes."""
    return io.TextIOWrapper(stream, detect_encoding(head), _ELSE_WINDOWS, newline="")
