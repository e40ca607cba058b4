"""Writes files whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

_DRAFTS = ".hockeytui-{}.part"


def write_whole(folder: Path, contents: Mapping[str, bytes]) -> list[Path]:
    """No file is replaced until all are written, so a full disk leaves the earlier ones as they were.

    A link is followed, a mode is kept, and a pipe or a device is written to. An OSError names the file that
    was meant, not its draft.
    """
    files = {folder / name: content for name, content in contents.items()}
    targets = {file: Path(os.path.realpath(file)) for file in files if file.is_file() or not file.exists()}
    drafts = {file: path.with_name(_DRAFTS.format(secrets.token_hex(8))) for file, path in targets.items()}
    try:
        for file, content in files.items():
            if file in drafts:
                _write_draft(drafts[file], targets[file], content)
            else:
                file.write_bytes(content)
        for file, draft in drafts.items():
            while not _rename(draft, targets[file]):
                _write_draft(draft, targets[file], files[file])
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(file)) from error
    finally:
        for place in {draft.parent for draft in drafts.values()}:
            _sweep(place)
    return list(files)


def _write_draft(draft: Path, target: Path, content: bytes) -> None:
    with draft.open("wb") as stream:
        with suppress(FileNotFoundError):
            shutil.copymode(target, draft)
        stream.write(content)
        stream.flush()
        os.fsync(stream.fileno())


def _rename(draft: Path, target: Path) -> bool:
    """False if another program has swept the draft away."""
    try:
        draft.replace(target)
    except FileNotFoundError:
        return False
    return True


def _sweep(folder: Path) -> None:
    """Our drafts, and those of a program that was killed."""
    for draft in folder.glob(_DRAFTS.format("*")):
        with suppress(OSError):
            draft.unlink()
