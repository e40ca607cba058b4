"""The layers stay apart, and nothing that a user can meet goes unexplained."""

import ast
import re
import tomllib
from collections import Counter
from pathlib import Path

import pytest

from hockeytui.cli import build_parser
from hockeytui.filters import Filters
from hockeytui.glossary import find_term
from hockeytui.queries.library import Library
from hockeytui.tables import DEFAULT_TABLES, get_table, table_names

ROOT = Path(__file__).parents[1]


@pytest.mark.parametrize(
    ("package", "forbidden"),
    [
        ("models", {"hockeytui", "store", "sqlite3", "sqlite_utils", "textual", "rich"}),
        ("store", {"hockeytui", "models", "textual"}),
    ],
)
def test_layers(package, forbidden):
    imported = set()
    for file in (ROOT / package).rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                names = (
                    [node.module] if isinstance(node, ast.ImportFrom) else [one.name for one in node.names]
                )
                imported |= {name.split(".")[0] for name in names}
    assert "numpy" in imported
    assert not imported & forbidden


def test_the_glossary_defines_each_column_once():
    files = (ROOT / "hockeytui" / "glossary").glob("*.toml")
    names = Counter(name for file in files for name in tomllib.loads(file.read_text("utf-8")))
    assert [name for name, count in names.items() if count > 1] == []


@pytest.mark.parametrize("name", DEFAULT_TABLES)
def test_every_exported_column_is_explained(small_db, name):
    table = get_table(name).build(Library(small_db), Filters())
    assert [column for column in table if not find_term(column)] == []


def test_every_command_flag_and_table_is_in_the_manual():
    manual, parser = (ROOT / "docs" / "commands.md").read_text("utf-8"), build_parser()
    commands = parser._subparsers._group_actions[0].choices
    flags = {flag for one in (parser, *commands.values()) for flag in one._option_string_actions} - {"-h"}
    wanted = [*flags, *(f"hockeytui {name}" for name in commands), *table_names()]
    assert [word for word in wanted if not re.search(rf"`{word}(?![\w-])", manual)] == []


def test_links_between_the_docs_lead_somewhere():
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    links = [
        (page, link)
        for page in pages
        for link in re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text("utf-8"))
    ]
    assert len(links) > 10
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []
