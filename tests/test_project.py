"""Nothing that a user can meet goes unexplained."""

import re
from collections import Counter
from pathlib import Path

from hockeytui.cli.parser import build_parser
from hockeytui.core.glossary import declared_terms
from hockeytui.core.table import table_names

ROOT = Path(__file__).parents[1]


def test_the_glossary_defines_each_column_once():
    names = Counter(name for declared in declared_terms() for name in declared)
    assert len(names) > 200
    assert [name for name, count in names.items() if count > 1] == []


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
