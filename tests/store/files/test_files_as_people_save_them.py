import re

import pytest

from tests.store import tables
from tests.store.builders import read_records
from tests.store.tables import CLUB, to_csv

CLEAN = {
    "club": CLUB,
    "irl-dk": tables.IRL_DK,
    "big data cup": tables.BIG_DATA_CUP,
    "hockey_scraper": to_csv(tables.scraper_rows(), lineterminator="\n"),
}


def each_line(text, change):
    return "\n".join(map(change, text.splitlines()))


def header(text, change):
    first, rest = text.split("\n", 1)
    return f"{change(first)}\n{rest}"


def clocks(change):
    return re.sub(r"(\d+):(\d\d)", lambda match: change(int(match[1]), int(match[2])), CLUB)


SAVINGS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace(",", "\t").encode("utf-16"),
    "utf-16 without a bom": lambda text: text.encode("utf-16-be"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "windows-1252, late": lambda text: header(text, lambda line: line + "\n" * 70_000).encode("cp1252"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "decimal commas": lambda text: re.sub(r"(\d)\.(\d)", r"\1,\2", text.replace(",", ";")),
    "spaces": lambda text: text.replace(",", " , "),
    "header case": lambda text: header(text, lambda line: line.upper().replace("_", " ")),
    "column order": lambda text: each_line(text, lambda line: ",".join(reversed(line.split(",")))),
    "extra column": lambda text: each_line(text, lambda line: f'"a, note",{line}'),
    "blank rows": lambda text: text.replace("\n", "\n\n,,,\n"),
    "title": lambda text: f"sep=,\nOur season, so far\n\n{text}",
    "whole numbers with a point": lambda text: re.sub(r"(?<=,)(-?\d+)(?=,)", r"\1.0", text),
}


def read(content):
    [record] = read_records(content.encode() if isinstance(content, str) else content, "a.csv")
    assert record.plays, record.problem
    record.repairs = {}
    return record


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("kind", CLEAN)
def test_a_table_reads_the_same_however_it_is_saved(kind, saving):
    assert read(SAVINGS[saving](CLEAN[kind])) == read(CLEAN[kind])


@pytest.mark.parametrize(
    "day",
    [
        "18/01/2025",
        "1/18/25",
        "18.1.2025",
        "2025/1/18",
        "20250118",
        "45675",
        "18-Jan-25",
        '"January 18, 2025"',
        "2025-01-18 00:00:00",
    ],
)
def test_date_spellings(day):
    assert read(CLUB.replace("2025-01-18", day)).date == "2025-01-18"


def test_one_clear_date_settles_the_others_in_its_file():
    second_game = CLUB.split("\n", 1)[1].replace("1001,2025-01-18", "1002,1/18/2025")
    records = read_records((CLUB.replace("2025-01-18", "2/3/2025") + second_game).encode(), "a")
    assert [record.date for record in records] == ["2025-02-03", "2025-01-18"]


@pytest.mark.parametrize(
    "spelling",
    [
        lambda m, s: f"{m}:{s:02d}:00",
        lambda m, s: f"00:{m:02d}:{s:02d}",
        lambda m, s: f"{m:02d}:{s:02d}.0",
        lambda m, s: f"{m % 12 or 12}:{s:02d}:00 {'AM' if m < 12 else 'PM'}",
        lambda m, s: f"1899-12-31 {m:02d}:{s:02d}:00",
        lambda m, s: f"{(m * 60 + s) / 1440:.9f}",
        lambda m, s: f"{(m * 60 + s) / 86400:.9f}",
        lambda m, s: f'"{m * 60 + s:,}"',
    ],
)
def test_clocks_that_a_spreadsheet_reformatted(spelling):
    assert [play.second for play in read(clocks(spelling)).plays] == [7, 12, 754, 1085, 90]


@pytest.mark.parametrize("spelling", ["8477503.0", '"8,477,503"', "8 477 503", "8.477503E+06"])
def test_id_spellings(spelling):
    assert read(CLUB.replace("8477503", spelling)).plays[0].player == "8477503"


def test_a_game_joined_to_itself_counts_once():
    text = to_csv([tables.club_row("pass", second * 10) for second in range(25)])
    assert len(read(text + text).plays) == 25


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            CLUB.replace("2025-01-18", "01/02/2025"),
            "line 2, column date: `01/02/2025` may have the day or the month",
        ),
        (CLUB.replace("8477504", "8.48E+06"), "line 3, column player: `8.48E+06` is an id whose last digits"),
        (CLUB.replace("-30.5", "left"), "line 3, column x: `left` is not a number"),
        (CLUB.replace("-30.5", "#REF!"), "line 3, column x: `#REF!` is a spreadsheet's error mark"),
        (clocks(lambda m, s: f"00:{m:02d}:00"), "line 4, column clock: `00:12:00` may be minutes or seconds"),
        (
            clocks(lambda m, s: f"{m * 60 + s:,}".replace(",", ".")).replace(",", ";"),
            "`1.085` may have decimals",
        ),
        (CLUB.replace("Kim Ek", "Ek, Kim"), "line 4 has more cells than the header"),
        (CLUB.replace("Zoé", '"Zoé'), "line 3: a quotation mark is never closed"),
        (CLUB.replace("clock", "when"), "has no column `clock`"),
        (CLUB.replace("position", "X"), "has two columns for `x`"),
    ],
    ids=range(10),
)
def test_what_cannot_be_read_for_sure_is_refused_with_file_place_and_cause(db, load, content, message):
    report = load({"ours.csv": content})
    [said] = [": ".join(failure) for failure in report.failed] + [game.reason for game in report.games]
    assert "ours.csv: " in said and message in said
    assert db["events"].count == 0
