"""Small fictional inputs that hockeytui once got wrong."""

from pathlib import Path

import hockeytui

FAULTS = Path(__file__).parent / "fixtures" / "faults"


def database_of(folder, *names, **labels):
    """A new database in `folder`, with these inputs imported."""
    db = hockeytui.open(folder / "faults.db")
    db.import_files([FAULTS / name for name in names], **labels)
    return db


def by_surname(table):
    return table.set_index(table["name"].str.split().str[-1])
