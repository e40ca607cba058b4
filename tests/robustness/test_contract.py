"""Scripts depend on the commands, flags and export columns in contract.toml. Adding to them is free."""

import tomllib
from pathlib import Path

import pytest

from hockeytui.cli.parser import build_parser
from tests.leagues import read_export, run

CONTRACT = tomllib.loads((Path(__file__).parents[1] / "fixtures" / "contract.toml").read_text("utf-8"))


def actions_of(command):
    parser = build_parser()
    if command != "hockeytui":
        parser = next(action for action in parser._actions if action.dest == "command").choices[command]
    return {flag: action for action in parser._actions for flag in action.option_strings}


@pytest.mark.parametrize("command, flags", CONTRACT["flags"].items(), ids=CONTRACT["flags"])
def test_flags(command, flags):
    assert set(flags.split()) <= set(actions_of(command))


def test_choices():
    actions = actions_of("hockeytui")
    for flag, choices in CONTRACT["choices"].items():
        assert set(choices.split()) <= set(actions[flag].choices), flag


def test_export_columns(fitted):
    assert len(CONTRACT["columns"]) == 6
    for table, columns in CONTRACT["columns"].items():
        assert set(columns.split()) <= set(read_export(fitted.parent / "report" / f"{table}.csv")), table


def test_columns_of_the_tables_that_must_be_named(db_copy, tmp_path):
    tables = CONTRACT["further_columns"]
    run(db_copy, "--export", tmp_path, *(f"--table={table}" for table in tables))
    for table, columns in tables.items():
        assert set(columns.split()) <= set(read_export(tmp_path / f"{table}.csv")), table
