"""Builds a fixture's files once in a run, however many workers the run has."""

import os
import shutil

from filelock import FileLock


def built_once(factory, name, build):
    """The folder that `build(folder)` has filled. Every worker gets this one, so none may change it."""
    root = factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        root = root.parent  # the run's own
    folder = root / f"once-{name}"
    finished = root / f"once-{name}.finished"
    with FileLock(root / f"once-{name}.lock"):
        if not finished.exists():
            shutil.rmtree(folder, ignore_errors=True)  # what a failed build left
            folder.mkdir()
            build(folder)
            finished.touch()
    return folder


def own_database(factory, name, build):
    """This worker's copy of the database that `build(path)` makes, with the files that it leaves beside it.

    Merely reading a table may fit a step and store it, so workers cannot share the one file.
    """
    own = factory.getbasetemp() / f"own-{name}"
    if not own.exists():
        shutil.copytree(built_once(factory, name, lambda folder: build(folder / "hockey.db")), own)
    return own / "hockey.db"
