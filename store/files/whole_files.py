"""Puts files in a folder whole or not at all."""

import os
import secrets
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

_DRAFTS = ".hockeytui-{}.part"


def write_whole(folder: Path, contents: Mapping[str, bytes]) -> list[Path]:
    """No file is replaced until all are written, so a full disk leaves the earlier ones as they were.

    An OSError names the file that was meant, not its draft.
    """
    files = {folder / name: content for name, content in contents.items()}
    drafts = {file: folder / _DRAFTS.format(secrets.token_hex(8)) for file in files}
    try:
        for file, content in files.items():
            _write(drafts[file], content)
        for file, content in files.items():
            while not _rename(drafts[file], file):
                _write(drafts[file], content)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(file)) from error
    finally:
        # Ours, and those of a program that was killed.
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
    """False if another program has swept the draft away."""
    try:
        draft.replace(file)
    except FileNotFoundError:
        return False
    return True
