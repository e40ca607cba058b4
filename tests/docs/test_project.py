"""Nothing that a user can meet goes unexplained."""

import re
from collections import Counter
from pathlib import Path

import pytest

import hockeytui
from hockeytui.cli.parser import build_parser
from hockeytui.core.glossary import declared_terms
from tests import reference

ROOT = Path(__file__).parents[2]
PAGES = sorted((ROOT / "docs").glob("*.md"))


def test_the_glossary_defines_each_column_once():
    names = Counter(name for declared in declared_terms() for name in declared)
    assert len(names) > 200
    assert [name for name, count in names.items() if count > 1] == []


def test_the_reference_is_up_to_date(every_table):
    pages = reference.pages(every_table.frames)
    assert {page.stem for page in pages} == {"commands", "keys", "tables", "columns"}
    for page, text in pages.items():
        assert page.read_text("utf-8") == text, "Run `python -m tests.reference`."


def test_the_reference_has_every_flag():
    manual = (ROOT / "docs" / "commands.md").read_text("utf-8")
    parser = build_parser()
    commands = parser._subparsers._group_actions[0].choices.values()
    flags = {flag for one in (parser, *commands) for flag in one._option_string_actions} - {"-h"}
    assert [flag for flag in flags if not re.search(rf"`{flag}(?![\w-])", manual)] == []


def anchors(page):
    """Those that GitHub gives the page's headings."""
    headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*sorted(ROOT.glob("*.md")), *PAGES], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


def test_the_readme_leads_to_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert len(PAGES) > 10
    assert [page.name for page in PAGES if f"(docs/{page.name})" not in readme] == []


def test_the_changelog_starts_with_this_version():
    versions = re.findall(r"^## (.+)", (ROOT / "CHANGELOG.md").read_text("utf-8"), re.MULTILINE)
    assert versions[0] == hockeytui.__version__
