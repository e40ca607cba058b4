"""Puts files in a folder whole or not at all."""

import os
import re
import secrets
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from hockeytui.errors import QueryError

_DRAFTS = ".hockeytui-{}.part"
_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)


def safe_names(names: Iterable[str], length: int, taken: Iterable[str] = ()) -> list[str]:
    """Names that any file system and any workbook accept, and that differ even without their case."""
    used, safe = {name.casefold() for name in taken}, []
    for name in names:
        stem = re.sub(r"[^\w-]+", "-", name).strip("-")[:length] or "table"
        candidate, number = stem, 1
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
    """No file is replaced until all are written, so a full disk leaves the last report as it was."""
    make_folder(folder)
    files = {folder / name: content for name, content in contents.items()}
    drafts = {file: folder / _DRAFTS.format(secrets.token_hex(8)) for file in files}
    try:
        for file, content in files.items():
            _write(drafts[file], content)
        for file, content in files.items():
            while not _rename(drafts[file], file):
                _write(drafts[file], content)
    except OSError as error:
        remedy = "Check that there is room, that the folder is writable and that the file is not open"
        raise QueryError(f"{file} cannot be written: {error.strerror}. {remedy}.") from error
    finally:
        # Ours, and those of an export that was killed.
        for draft in folder.glob(_DRAFTS.format("*")):
            with suppress(OSError):
                draft.unlink()
    return list(files)


def _write(draft: Path, content: bytes) -> None:
    with draft.open("wb") as stream:
        stream.write(content)
        stream.flush()
        os.fsync(stream.fileno())


def _rename(draft: Path, file: Path) -> bool:
    """False if another export to this folder has swept the draft away."""
    try:
        draft.replace(file)
    except FileNotFoundError:
        return False
    return True
