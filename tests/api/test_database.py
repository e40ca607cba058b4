"""The Python API gives what the commands give, checks what it is asked, and keeps quiet."""

import inspect
import re
import subprocess
import sys
import tomllib
from datetime import date
from pathlib import Path

import pandas as pd
import pytest

import hockeytui
from hockeytui.cli.parser import all_commands
from hockeytui.core.table import table_names
from tests.leagues import run
from tests.store.builders import play_by_play

ROOT = Path(__file__).parents[2]


def test_every_table_equals_its_export(every_table, tmp_path):
    tables = [f"--table={name}" for name in table_names()]
    run(every_table.db, "--export", tmp_path, "--salaries", every_table.salaries, *tables)
    for name, table in every_table.frames.items():
        text = {column: str for column in table if pd.api.types.is_string_dtype(table[column])}
        exported = pd.read_csv(tmp_path / f"{name}.csv", dtype=text, keep_default_na=False, na_values="")
        assert list(table) == list(exported) and len(table) == len(exported), name
        if len(table):
            # Flags and whole numbers with gaps come back from a CSV file as other types.
            exported = exported.astype(table.dtypes.to_dict())
            pd.testing.assert_frame_equal(table, exported, rtol=1e-12, obj=name)


def test_every_table_keeps_its_promised_columns(every_table):
    contract = tomllib.loads((ROOT / "tests" / "fixtures" / "contract.toml").read_text("utf-8"))
    promised = contract["columns"] | contract["further_columns"] | contract["remaining_columns"]
    assert set(promised) == set(every_table.frames)
    for name, columns in promised.items():
        assert set(columns.split()) <= set(every_table.frames[name]), name


def test_a_table_is_the_callers_own(small_db):
    db = hockeytui.open(small_db)
    first = db.table("players")
    goals = first["goals"].sum()
    first.loc[:, "goals"] = 0
    del first["name"]
    again = db.table("players")
    assert again["goals"].sum() == goals > 0 and "name" in again


@pytest.mark.parametrize(
    ("name", "options", "choices"),
    [
        ("player", {}, "players, pairs"),
        ("players", {"venue": "Home"}, "all, home, away"),
        ("players", {"minimum": 5}, "min_toi"),
        ("players", {"model": "best"}, "irl-dk"),
        ("players", {"min_toi": -1}, "number of minutes"),
        ("players", {"playoffs": "no"}, "True"),
        ("players", {"from_": "last week"}, "2014-01-31"),
        ("players", {"regions": "seven"}, "six or fine"),
        ("players", {"team": "XYZ"}, "ALD, BRH"),
        ("players", {"season": "1999-00"}, "2030-31"),
    ],
    ids=str,
)
def test_a_wrong_name_or_value_raises_with_the_choices(small_db, name, options, choices):
    with pytest.raises(ValueError, match=choices):
        hockeytui.open(small_db).table(name, **options)


def test_flags_that_are_pythons_own_words(db_copy):
    db = hockeytui.open(db_copy)
    day = db.table("coverage")["date"].max()
    spellings = {"from": day}, {"from_": date.fromisoformat(day)}, {"from_": pd.Timestamp(day)}
    assert [db.table("players", **options)["games"].max() for options in spellings] == [1, 1, 1]
    assert db.table("fit", lambda_=3)["lambda"].unique().tolist() == [3]


def test_every_command_has_a_method():
    methods = {name for name, _ in inspect.getmembers(hockeytui.Database, inspect.isfunction)}
    assert {name.replace("import", "import_files") for name in all_commands()} | {"export"} <= methods


def test_the_manual_names_every_method_with_its_arguments():
    page = (ROOT / "docs" / "python.md").read_text("utf-8")
    documented = dict(re.findall(r"^\| `(\w+)\((.*?)\)` \|", page, re.MULTILINE))
    marks = {inspect.Parameter.VAR_POSITIONAL: "*", inspect.Parameter.VAR_KEYWORD: "**"}
    actual = {}
    for name, method in inspect.getmembers(hockeytui.Database, inspect.isfunction):
        if not name.startswith("_"):
            _, *parameters = inspect.signature(method).parameters.values()
            actual[name] = ", ".join(marks.get(one.kind, "") + one.name for one in parameters)
    assert documented == actual


def test_nothing_prints_unless_asked(tmp_path, capsys):
    (tmp_path / "game.json").write_bytes(play_by_play())
    stages = []
    db = hockeytui.open(tmp_path / "x.db", progress=lambda stage, *_: stages.append(stage))
    assert db.import_files(tmp_path / "game.json")["status"].tolist() == ["partial"]
    assert db.fit(model="si") == {"2023-24": ["si"]}
    db.table("actions", model="si")
    assert capsys.readouterr() == ("", "")
    assert "Storing games" in stages and "partial data" in db.warnings[-1]
    assert hockeytui.open(tmp_path / "x.db", progress=True).remove("2023-24") == ["2023-24"]
    assert capsys.readouterr().err == "Removed 2023-24.\n"


def test_unreadable_files_raise_a_data_error(tmp_path):
    (tmp_path / "notes.txt").write_text("nothing")
    with pytest.raises(hockeytui.DataError, match="No game could be read"):
        hockeytui.open(tmp_path / "x.db").import_files(tmp_path / "notes.txt")


@pytest.mark.parametrize("own", ["models.py", "store/__init__.py"])
def test_a_users_module_that_hides_ours_is_named(tmp_path, own):
    (tmp_path / own).parent.mkdir(exist_ok=True)
    (tmp_path / own).write_text("")
    code = f"import sys; sys.path.append({str(ROOT)!r}); import hockeytui; hockeytui.open()"
    result = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True)
    assert f"{tmp_path / Path(own).parts[0]} hides hockeytui's own package" in result.stderr


def test_the_opponents_share_out_a_season(small_db):
    db = hockeytui.open(small_db)
    whole = db.table("players", team="ALD").set_index("player_id")
    rivals = sorted(set(db.table("coverage")["home"]) - {"ALD"})
    parts = [db.table("players", team="ALD", opponent=rival.lower()) for rival in rivals]
    summed = pd.concat(parts).groupby("player_id")[["games", "goals", "toi_seconds"]].sum()
    pd.testing.assert_frame_equal(summed, whole[list(summed)].sort_index())
    with pytest.raises(ValueError, match="ALD, BRH"):
        db.table("players", opponent="XYZ")
