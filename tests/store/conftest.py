import pytest

from store.db.connection import open_database
from store.importing.importer import import_paths


@pytest.fixture
def db(tmp_path):
    with open_database(tmp_path / "test.db") as database:
        yield database


@pytest.fixture
def load(db, tmp_path):
    """`load({"a.json": content})` writes files to a new folder, imports it, and gives the report."""
    folders = (tmp_path / f"import-{number}" for number in range(1000))

    def write_and_import(files, labels=None):
        folder = next(folders)
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return import_paths(db, [folder], labels)

    return write_and_import
