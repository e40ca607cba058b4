"""Where a report goes: its files' names, their folder, or standard output."""

import re
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path

from hockeytui.core.errors import QueryError
from hockeytui.reports.own_files import may_replace
from store.files.whole_files import write_whole

_LARGEST_REPORT = 2**31
_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)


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
