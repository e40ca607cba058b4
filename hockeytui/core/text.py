"""Text from data: made safe to show, and matched as people type it. Standard library only."""

import re
import unicodedata
from functools import lru_cache

# Control characters could drive the terminal, and direction overrides could reorder a row.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_NO_DECOMPOSITION = str.maketrans({"ø": "o", "đ": "d", "ł": "l", "æ": "ae", "œ": "oe", "þ": "th", "ð": "d"})


def printable(text: object) -> str:
    """One line without terminal escapes."""
    return _UNPRINTABLE.sub("\ufffd", str(text))


def printable_lines(text: object) -> str:
    return "\n".join(printable(line) for line in str(text).split("\n"))


@lru_cache(maxsize=65536)
def fold(text: str) -> str:
    """Lower case, without accents or punctuation: `oreilly` for `O'Reilly`."""
    plain = unicodedata.normalize("NFKD", text.casefold().translate(_NO_DECOMPOSITION))
    return " ".join(re.sub(r"[^\w\s]", "", re.sub(r"[-/+,]", " ", plain)).split())


def surname(name: str) -> str:
    """Everything after the first word, keeping what tells namesakes apart."""
    return name if name.startswith("Player ") else name.partition(" ")[2] or name


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def first_few(lines: list[str], most: int, noun: str) -> list[str]:
    """With a last line that counts the rest."""
    return lines if len(lines) <= most else [*lines[:most], f"and {len(lines) - most:,} more {noun}"]
