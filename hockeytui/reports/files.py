"""The names of a report's files, and their folder."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from hockeytui.core.errors import QueryError
from store.files.whole_files import write_whole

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
    make_folder(folder)
    try:
        return write_whole(folder, contents)
    except OSError as error:
        remedy = "Check that there is room, that the folder is writable and that the file is not open"
        raise QueryError(f"{error.filename} cannot be written: {error.strerror}. {remedy}.") from error
