"""Each format holds the tables' values, and says what they rest on."""

import csv
import io
import json
import time
from datetime import datetime

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import html

from hockeytui import __version__
from hockeytui.cli import main
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.table import DEFAULT_TABLES, get_table
from hockeytui.demo import NOTICE
from hockeytui.reports import FORMATS
from hockeytui.reports.data_formats import to_csv
from hockeytui.reports.write import write_report
from tests.leagues import run

MIXED = pd.DataFrame(
    {
        "name": ["Léo", None, 'a "b", c'],
        "goals": pd.array([-3, None, 2**40], "Int64"),
        "impact_net": [-0.1 - 0.2, np.nan, 1e-7],
        "narrow": np.array([0.1, np.inf, -0.0], "f4"),
        "converged": pd.array([True, None, False], "boolean"),
        "date": ["2030-10-05", None, "2030-10-08"],
    }
)


@pytest.fixture
def write(small_db, tmp_path):
    def write(tables, format, **filters):
        return write_report(Library(small_db), Filters(**filters), tables, tmp_path / "out", format)

    return write


def text_of(file):
    if file.suffix == ".xlsx":
        return " ".join(str(cell) for row in openpyxl.load_workbook(file)["about"].values for cell in row)
    return html.parse(file).getroot().text_content() if file.suffix == ".html" else file.read_text("utf-8")


def test_csv_is_plain(write):
    table, about = write({"mixed": MIXED}, "csv")
    assert about.name == "about.txt"
    assert table.read_bytes().decode() == (
        "name,goals,impact_net,narrow,converged,date\n"
        "Léo,-3,-0.30000000000000004,0.1,True,2030-10-05\n"
        ",,,,,\n"
        '"a ""b"", c",1099511627776,0.0000001,0.0,False,2030-10-08\n'
    )


@settings(derandomize=True, deadline=None, database=None, max_examples=60)
@given(st.lists(st.none() | st.floats(allow_nan=False, allow_infinity=False)))
def test_csv_numbers_read_back_exactly(numbers):
    _, *rows = csv.reader(io.StringIO(to_csv(pd.DataFrame({"x": np.array(numbers, float)})).decode()))
    assert [float(cell) if cell else None for [cell] in rows] == numbers
    assert not any("e" in cell for [cell] in rows)


def test_json_is_typed(write):
    table, _ = write({"mixed": MIXED}, "json")
    first, unknown, _ = json.loads(table.read_bytes())
    assert list(first.values()) == ["Léo", -3, -0.1 - 0.2, 0.1, True, "2030-10-05"]
    assert unknown == dict.fromkeys(MIXED)


def test_a_workbook_has_typed_cells_and_frozen_headers(write):
    book = openpyxl.load_workbook(*write({"mixed": MIXED, "other": MIXED[["goals"]]}, "xlsx"))
    assert book.sheetnames == ["mixed", "other", "about", "columns"]
    header, first, unknown, _ = book["mixed"].values
    assert list(header) == list(MIXED)
    assert first == ("Léo", -3, pytest.approx(-0.3, abs=1e-15), 0.1, True, datetime(2030, 10, 5))
    assert [cell.data_type for cell in book["mixed"][2]] == list("snnnbd")
    assert set(unknown) == {None}
    assert (book["mixed"].freeze_panes, book["other"].freeze_panes) == ("B2", "A2")
    assert dict(book["columns"].values)["impact_net"] == "Impact for minus against, in goals."


def test_markdown_reads_like_the_screen(write):
    [page] = write({"my-view": MIXED[["name", "impact_net"]].assign(toi_seconds=6000.0)}, "md")
    text = page.read_text("utf-8")
    assert "| Name | Net | TOI |\n| :-- | --: | --: |\n| Léo | -0.3 | 100 |\n|  | – | 100 |\n" in text
    assert "- **Net**: Impact for minus against, in goals." in text


def test_an_export_holds_what_the_queries_give(small_db, tmp_path):
    run(small_db, "--export", tmp_path)
    for name in DEFAULT_TABLES:
        built = get_table(name).build(Library(small_db), Filters())
        written = pd.read_csv(tmp_path / f"{name}.csv", dtype=str)
        assert list(written) == list(built)
        numbers = built.select_dtypes("float64")
        np.testing.assert_array_equal(written[list(numbers)].map(float), numbers)


@pytest.mark.parametrize("format", FORMATS)
def test_a_report_says_what_it_rests_on(write, format):
    text = text_of(write({"mixed": MIXED}, format, strength="5v5", min_toi=20.0)[-1])
    for fact in (NOTICE, "40 games, 40 with plays", "--strength 5v5 --min-toi 20", "gamma 0.9", __version__):
        assert fact in text
    assert "out of date" not in text.lower()


def test_the_same_database_gives_the_same_bytes(small_db, tmp_path):
    def report(folder):
        for format in FORMATS:
            run(small_db, "--export", folder, "--format", format, "--team", "ALD")
        return {file.name: file.read_bytes() for file in folder.iterdir()}

    first = report(tmp_path / "first")
    time.sleep(2)  # the step of a zip file's clock
    assert len(first) == 3 * len(DEFAULT_TABLES) + 3
    assert report(tmp_path / "second") == first


@pytest.mark.parametrize("format", FORMATS)
def test_any_frame_under_any_name(write, tmp_path, format):
    heat_map = pd.DataFrame(np.eye(2), index=["Aro", "Bex"], columns=["Aro", 7])
    tables = {"../A + B: [card]?" * 9: heat_map, "NUL": pd.DataFrame(), "about": MIXED[:0], "About": MIXED}
    files = write(tables | {"players": MIXED}, format)
    assert sorted(files) == sorted(file for file in tmp_path.rglob("*") if file.is_file())
    assert {file.parent for file in files} == {tmp_path / "out"}
    assert len({file.name.lower() for file in files}) == {"csv": 6, "json": 6, "md": 5}.get(format, 1)
    if format != "xlsx":
        assert "Bex" in text_of(files[0])


def test_a_view_of_an_empty_database(tmp_path):
    _, about = write_report(Library(tmp_path / "new.db"), Filters(), {"data": MIXED}, tmp_path, "csv")
    assert "Data: no games" in about.read_text("utf-8")


@pytest.mark.parametrize("format", FORMATS)
def test_standard_output_gets_what_the_file_would(small_db, tmp_path, capsysbinary, format):
    for target in (tmp_path, "-"):
        run(small_db, "--export", target, "--table", "actions", "--format", format)
    assert capsysbinary.readouterr().out == next(tmp_path.glob(f"*.{format}")).read_bytes()


def test_no_workbook_goes_to_a_terminal(small_db, capsys, monkeypatch):
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    assert main(["--db", str(small_db), "--export", "-", "--table", "actions", "--format", "xlsx"]) == 2
    output = capsys.readouterr()
    assert output.out == "" and "--export report" in output.err and ">" not in output.err


def test_a_file_in_the_folder_s_place_is_kept(small_db, tmp_path, capsys):
    (tmp_path / "notes").write_bytes(b"mine")
    assert main(["--db", str(small_db), "--export", str(tmp_path / "notes")]) == 1
    assert "a file has that name" in capsys.readouterr().err
    assert (tmp_path / "notes").read_bytes() == b"mine"
