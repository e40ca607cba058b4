"""Whatever a name holds, no reader of a report takes it for anything but text."""

import csv
import json

import openpyxl
import pytest
from lxml import html
from markdown_it import MarkdownIt

from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.table import get_table
from hockeytui.reports import FORMATS
from hockeytui.reports.write import write_report

FORMULAS = ["=1+1", "+SUM(A1)", "-2+3", "@A1", " =1+1", "{=1+1}"]
MARKUP = [
    "</script><script>document.title='run'</script>",
    '"><img src=x> &amp; <!--',
    "a | b \\| *c* _d_ `e` ~~f~~ [g](h) www.example.com",
    "<r>&</r>",
    "{{ 7 * 7 }}",
]
CONTROLS = ["\x1b[31mred\x07", "\x9b2J", "two\nlines\r", "\u202eabc"]
NAMES = FORMULAS + MARKUP


@pytest.fixture
def write(small_db, tmp_path):
    """The names are the best players', and the first is also a team, a filter, a table and a column."""

    def write(names, format):
        library = Library(small_db)
        players = get_table("players").build(library, Filters())[: len(names)]
        players = players.assign(name=names, label=names, short=names, team=names[0])
        tables = {"players": players, names[0]: players[["goals"]].set_axis(names[:1], axis=1)}
        return write_report(library, Filters(team=names[0]), tables, tmp_path, format)

    return write


def test_csv_defuses_formulas_but_not_numbers(write):
    players, other, _ = write([*NAMES, "-12"], "csv")
    rows = list(csv.DictReader(players.read_text("utf-8").splitlines()))
    assert [row["name"] for row in rows] == [*(f"'{name}" for name in FORMULAS[:5]), *NAMES[5:], "-12"]
    assert min(float(row["impact_net"]) for row in rows) < 0
    assert other.read_text("utf-8").startswith("'=1+1\n")


def test_a_workbook_has_no_formula(write):
    book = openpyxl.load_workbook(*write(NAMES, "xlsx"))
    assert not [cell for sheet in book for row in sheet for cell in row if cell.data_type == "f"]
    names = next(cells[1:] for cells in book["players"].columns if cells[0].value == "name")
    assert [cell.value.rstrip() for cell in names] == NAMES


@pytest.mark.parametrize("names", [MARKUP[n:] + MARKUP[:n] for n in range(3)])
def test_markup_is_shown_not_obeyed(write, names):
    markdown = write(names, "md")[0].read_text("utf-8")
    rendered = html.fromstring(MarkdownIt().enable(["table", "strikethrough"]).render(markdown))
    page = html.parse(*write(names, "html")).getroot()
    for document in (rendered, page):
        assert [cell.text_content() for cell in document.xpath("(//tbody)[1]/tr/td[1]")] == names
        assert names[0] in document.xpath("//h1")[0].text_content()
        assert not document.xpath("//img | //em | //code | //s | //a[@href='h'] | //comment()")
    *data, script = page.xpath("//script")
    assert len(data) == 2 and "run" not in script.text
    assert json.loads(data[0].text)[0]["text"] == names


@pytest.mark.parametrize("format", [format for format in FORMATS if format != "xlsx"])
def test_nothing_drives_a_terminal(write, format):
    files = write(CONTROLS, format)
    for file in files:
        assert not set(file.read_bytes().decode() + file.name) & set("\x1b\x07\x9b\r\u202e")
    if format == "json":
        assert [row["name"] for row in json.loads(files[0].read_bytes())] == CONTROLS
