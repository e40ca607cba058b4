"""The one place where bytes become text: from Unicode, or from a hockey country's Windows code page."""

import io
import re
from json import detect_encoding
from typing import IO

from store.files.archives import rejoin
from store.files.limits import MB

HEAD_BYTES = 1 << 16
WESTERN = "Windows-1252"
_CODE_PAGES = ("utf-8", WESTERN, "Windows-1250", "Windows-1251", "Windows-1257")
_WESTERN_ODDS = 2  # a lone `Brière` fits Czech as well, but such sheets are far more often Western
_CELL = re.compile(rb'[^,;|"\t\r\n<>]+')
_SEARCHED_FOR_ACCENTS = 64 * MB


def encoding_of(data: bytes) -> str:
    """Judged by the cells that have accents, since a table's figures and codes would drown them."""
    unicode = detect_encoding(data)
    if unicode != "utf-8" or data.isascii() or "\ufffd" not in data.decode(errors="replace")[:-1]:
        return unicode
    import chardet

    names = dict.fromkeys(cell for cell in _CELL.findall(data) if not cell.isascii())
    guesses = chardet.detect_all(b" ".join(names), include_encodings=_CODE_PAGES, ignore_threshold=True)
    odds = {guess["encoding"]: guess["confidence"] for guess in guesses}
    odds[WESTERN] = _WESTERN_ODDS * odds.get(WESTERN, 0) + 1e-9
    return max(_CODE_PAGES, key=lambda page: odds.get(page, 0))


def decode(data: bytes) -> str:
    return data.decode(encoding_of(data), "replace").lstrip("\ufeff")


def as_utf8(data: bytes) -> bytes:
    return data if data.isascii() and detect_encoding(data) == "utf-8" else decode(data).encode()


def text_stream(stream: IO[bytes]) -> io.TextIOWrapper:
    """With its line ends as they are. It is read ahead as far as its first accent."""
    blocks = [stream.read(MB)]
    while blocks[-1] and blocks[-1].isascii() and len(blocks) * MB < _SEARCHED_FOR_ACCENTS:
        blocks.append(stream.read(MB))
    first_and_last = b"".join(blocks[:1] + blocks[1:][-1:])
    return io.TextIOWrapper(rejoin(b"".join(blocks), stream), encoding_of(first_and_last), newline="")
