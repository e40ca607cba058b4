"""Tells hockeytui's earlier output, which may be replaced, from a user's file of the same name."""

import io
import re
import zipfile

from hockeytui.core.glossary import find_term

# Of a page, a Markdown table and about.txt.
_SIGNATURES = re.compile(
    rb"^<title>.* \xc2\xb7 hockeytui</title>$|^(- \*\*Version\*\*|Version): hockeytui \d", re.MULTILINE
)
# Ours is dated 1980. A program that saves it again puts the real time here, or on the archive's files.
_UNTOUCHED_WORKBOOK = re.compile(rb"<dcterms:modified[^>]*>1980-01-01T")
_JSON_KEY = re.compile(r'[{,]"(\w+)":')
_NO_ROWS = b"[\n\n]\n"
_LABELS = {"season", "league", "playoffs"}


def may_replace(old: bytes, new: bytes, name: str) -> bool:
    if old in (b"", _NO_ROWS, new) or _SIGNATURES.search(old):
        return True
    if name.endswith(".xlsx"):
        return _is_untouched_workbook(old)
    return name.endswith((".csv", ".json")) and _is_the_same_table(_columns(old), _columns(new))


def _is_untouched_workbook(content: bytes) -> bool:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as book:
            undated = all(member.date_time[0] == 1980 for member in book.infolist())
            return undated and bool(_UNTOUCHED_WORKBOOK.search(book.read("docProps/core.xml")))
    except (zipfile.BadZipFile, KeyError):
        return False


def _columns(table: bytes) -> set[str]:
    first, second, *_ = [*table.decode(errors="replace").split("\n", 2), ""]
    return set(_JSON_KEY.findall(second) if first == "[" else first.split(","))


def _is_the_same_table(old: set[str], new: set[str]) -> bool:
    """Flags and releases change a table's columns, but none adds one that hockeytui does not know."""
    if not all(find_term(column) for column in old - new):
        return False
    if not new:  # JSON without rows has no columns to compare
        return old >= _LABELS
    return old >= new & _LABELS and 2 * len(old & new) > len(new)
