import pandas as pd
import pytest

from hockeytui.analysis.players.salary_matching import match_salaries, salary_note, with_salaries
from hockeytui.core.filters import Filters
from hockeytui.core.glossary import find_term
from store.errors import ReadError
from store.readers.salaries import read_salaries
from tests.leagues import export

# Fictional players.
PLAYERS = pd.DataFrame(
    [
        ("101", "Léo O'Rusk", "ALD", "C"),
        ("102", "Oz Tarn", "ALD/BRH", "C"),
        ("103", "Oz Tarn", "BRH", "D"),
        ("104", "Kip Vell", "DUN", "R"),
    ],
    columns=["player_id", "name", "team", "position"],
).assign(season="2030-31", direct_impact=10.0, impact_net=4.0)


@pytest.fixture
def file(tmp_path):
    def write(text, encoding="utf-8"):
        (tmp_path / "pay.csv").write_bytes(text.encode(encoding))
        return tmp_path / "pay.csv"

    return write


@pytest.mark.parametrize(
    "text",
    [
        "name,salary\nA,925000\nB,7250000.0\n",
        'Player,Cap Hit ($)\r\nA,"$925,000"\r\nB,"$7,250,000.00"\r\n\r\n',
        "Payroll\n\nNAME;Salary EUR\nA;925.000 €\nB;7.250.000,00 €",
        "name\tAAV\nA\t925k\nB\t$7.25M",
        "name;salary (millions)\nA;0,925\nB;7,250",
        "first name,last name,salary\nA,A,925 000\nB,B,7.25E+06",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_salaries_as_people_write_them(file, text, encoding):
    assert [one.salary for one in read_salaries(file(text, encoding))] == pytest.approx([925e3, 7.25e6])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "needs a header"),
        ("name,goals\nA,1", "needs a header"),
        ("name,salary\nA,lots", "line 2: 'lots' is not a number"),
        ("name;salary\nA;7.250", "may be in millions"),
        ("name,salary\nA,-5000", "below zero"),
        ("name,salary\nA,925,000", "line 2 has more cells"),
        ('name,salary\n"A,1000\nB,2000\n', "never closed"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(file, text, cause):
    with pytest.raises(ReadError, match=cause):
        read_salaries(file(text))


def test_a_file_with_only_a_header_is_remarked_on(file):
    path = file("name,salary\n")
    assert salary_note(PLAYERS, Filters(salaries=str(path))) == f"{path} has a header, but no salaries."


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(ReadError, match=r"absent\.csv"):
        read_salaries(tmp_path / "absent.csv")


@pytest.mark.parametrize(
    ("line", "match", "player"),
    [
        ("101,Misspelt,,,,1000000", "matched", "101"),
        (',"orusk, leo",,,2030-2031,1000000', "matched", "101"),
        (",Oz Tarn,,,,1000000", "ambiguous", ""),
        (",Oz Tarn,ALD,,,1000000", "matched", "102"),
        (",Oz Tarn,BRH,LD,,1000000", "matched", "103"),
        ("999,Kip Vell,,,,1000000", "unmatched", ""),
        (",Nobody,,,,1000000", "unmatched", ""),
        (",Kip Vell,,,,n/a", "no salary", "104"),
        (",Kip Vell,,,2029-30,1000000", "other season", "104"),
        ("104,,,,,1000000\n,Kip Vell,,,,2000000", "conflicting", "104"),
    ],
)
def test_each_line_is_matched_or_says_why_not(file, line, match, player):
    path = str(file(f"id,name,team,pos,season,salary\n{line}"))
    assert match_salaries(PLAYERS, path).loc[0, ["salary_match", "player_id"]].tolist() == [match, player]
    joined = with_salaries(PLAYERS, Filters(salaries=path)).dropna()
    assert joined["player_id"].tolist() == [player] * (match == "matched")
    note = salary_note(PLAYERS, Filters(salaries=path))
    assert note == "" if match == "matched" else match in note


def test_pooled_seasons_add_their_salaries_and_a_repeated_line_counts_once(file):
    path = file("id,season,salary\n101,2030-31,1500000\n101,2030-31,1500000\n101,2031-32,500000")
    joined = with_salaries(PLAYERS.assign(season="2030-31..2031-32"), Filters(salaries=str(path)))
    assert joined.loc[0, ["salary", "direct_per_million", "net_per_million"]].tolist() == [2e6, 5, 2]


def test_the_export_gives_impact_per_million(db_copy, file):
    best = export(db_copy, "players").iloc[0]
    path = file(f"name,salary\n{best['name']},2000000\nNobody,1000000")
    players, lines = (export(db_copy, name, "--salaries", path) for name in ("players", "salaries"))
    assert players["direct_per_million"].dropna().tolist() == pytest.approx([best["direct_impact"] / 2], 1e-3)
    assert lines["salary_match"].tolist() == ["unmatched", "matched"]
    assert all(map(find_term, lines))


def test_an_amount_in_other_units_and_one_season_s_pay_for_several_are_not_used(file):
    path = str(file("id,salary\n101,925000\n102,6.3\n104,5400000\n"))
    assert match_salaries(PLAYERS, path)["salary_match"].tolist() == ["matched", "too small", "matched"]
    assert match_salaries(PLAYERS.assign(season="2029-30..2030-31"), path)["salary_match"][0] == "no season"


@pytest.mark.parametrize(
    "text",
    [
        "name,salary\nMia Dahl,0.925\nSam Falk,7.25\nTotal,108.175",
        "name,team,salary\nMia Dahl,Owls,925000\nSam Falk,Owls,7250000\n,Owls total,8175000",
        "name,salary\n,USD\nMia Dahl,925000\nSam Falk,7250000\n---",
        "name;salary\nMia Dahl;925 000 kr\nSam Falk;7 250 000 kr",
        "name;Salary in SEK\nMia Dahl;925 000:-\nSam Falk;7,25 mkr",
        "name,salary\nMia Dahl,CHF 925'000\nSam Falk,7.25 million",
        'name,salary ($000)\nMia Dahl,925\nSam Falk,"7,250"',
        'PLAYERS,POS,CAP HIT,AAV\n"Dahl, Mia","C, LW","$925,000",$1\n"Falk, Sam",RD,"$7,250,000",$1',
    ],
)
def test_totals_currencies_and_units(file, text):
    assert [one.salary for one in read_salaries(file(text))] == [925e3, 7.25e6]


def test_a_word_for_a_salary_leaves_it_unknown_with_a_warning(file):
    filters = Filters(salaries=str(file("name,salary\nLéo O'Rusk,925000\nKip Vell,UFA")))
    assert with_salaries(PLAYERS, filters)["salary"].dropna().to_dict() == {0: 925e3}
    assert "1 no salary, such as Kip Vell" in salary_note(PLAYERS, filters)


def test_a_workbook_with_a_sheet_for_each_season(tmp_path):
    with pd.ExcelWriter(tmp_path / "pay.xlsx") as book:
        for season, salary in (("2029-30", 800_000), ("2030-31", 925_000)):
            pd.DataFrame({"id": [104], "salary": [salary]}).to_excel(book, sheet_name=season, index=False)
    joined = with_salaries(PLAYERS, Filters(salaries=str(tmp_path / "pay.xlsx")))
    assert joined["salary"].dropna().to_dict() == {3: 925e3}


@pytest.mark.parametrize(("year", "other_year"), [(2030, 2031), (2031, 2030)])
def test_a_bare_year_is_the_season_in_which_the_teams_fit(file, year, other_year):
    text = f"id,season,team,salary\n104,{year},DUN,925000\n104,{other_year},ALD,2000000"
    filters = Filters(salaries=str(file(text)))
    assert with_salaries(PLAYERS, filters)["salary"].dropna().tolist() == [925e3]
    assert f"{year} is read as 2030-31" in salary_note(PLAYERS, filters)
