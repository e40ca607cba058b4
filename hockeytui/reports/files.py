"""Where a report goes: its files' names, their folder, or standard output."""

import io
import re
import sys
import zipfile
from collections.abc import Iterable, Mapping
from pathlib import Path

from hockeytui.core.errors import QueryError
from hockeytui.core.glossary import find_term
from store.files.whole_files import write_whole

# Of a page, a Markdown table and about.txt.
_SIGNATURES = re.compile(
    rb"^<title>.* \xc2\xb7 hockeytui</title>$|^(- \*\*Version\*\*|Version): hockeytui \d", re.MULTILINE
)
# Ours is dated 1980. A program that saves it again puts the real time here, or on the archive's files.
_UNTOUCHED_WORKBOOK = re.compile(rb"<dcterms:modified[^>]*>1980-01-01T")
_JSON_KEY = re.compile(r'[{,]"(\w+)":')
_NO_ROWS = b"[\n\n]\n"
_LABELS = {"season", "league", "playoffs"}
_LARGEST_REPORT = 2**31
_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)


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


def safe_names(names: Iterable[str], length: int, taken: Iterable[str] = ()) -> list[str]:
    """Names that any file system and any workbook accept, and that differ even without their case."""
    used = {name.casefold() for name in taken}
    safe = []
    for name in names:
        stem = re.sub(r"[^\w-]+", "-", name).strip("-")[:length] or "table"
        candidate = stem
        number = 1
        while candidate.casefold() in used or _RESERVED_ON_WINDOWS.fullmatch(candidate):
            number += 1
            candidate = f"{stem[: length - len(str(number)) - 1]}-{number}"
        used.add(candidate.casefold())
        safe.append(candidate)
    return safe


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        cause = "a file has that name" if isinstance(error, FileExistsError) else error.strerror
        raise QueryError(f"The folder {folder} cannot be made: {cause}. Choose another.") from error


def publish(folder: Path, contents: Mapping[str, bytes]) -> list[Path]:
    """Nothing is written if it would replace a file that is not hockeytui's own output."""
    make_folder(folder)
    try:
        for name, content in contents.items():
            _refuse_a_users_file(folder / name, content)
        return write_whole(folder, contents)
    except BrokenPipeError:
        raise
    except OSError as error:
        remedy = "Check that there is room, that the folder is writable and that the file is not open"
        raise QueryError(f"{error.filename} cannot be written: {error.strerror}. {remedy}.") from error


def _refuse_a_users_file(file: Path, content: bytes) -> None:
    if not file.is_file():
        return
    if file.stat().st_size > _LARGEST_REPORT or not may_replace(file.read_bytes(), content, file.name):
        raise QueryError(
            f"{file} exists and is not a report as hockeytui wrote it, so nothing was written. "
            "Choose another place, or move that file."
        )


def to_standard_output(content: bytes) -> None:
    sys.stdout.flush()
    left = memoryview(content)
    try:
        while left:  # an unbuffered stream may take only a part
            left = left[sys.stdout.buffer.write(left) :]
        sys.stdout.buffer.flush()
    except AttributeError:  # a notebook's output takes only text
        sys.stdout.write(content.decode())
