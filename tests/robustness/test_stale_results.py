"""Results that new games or changed settings have overtaken are never exported as current."""

import shutil

import pytest

from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.table import get_table
from hockeytui.reports import FORMATS
from hockeytui.reports.write import write_report
from tests.leagues import export, run


def as_the_app_would(db, folder, format="csv", name="actions"):
    """Exports what is stored, without fitting."""
    library = Library(db)
    frame = get_table("actions").build(library, Filters())
    return write_report(library, Filters(), {name: frame}, folder, format)[-1].read_text("utf-8")


def test_new_games(games, fitted, tmp_path):
    db = tmp_path / "hockey.db"
    run(db, "import", *sorted(games.iterdir())[:20])
    old = export(db, "actions")
    run(db, "import", games)
    for format in set(FORMATS) - {"xlsx"}:
        for name in ("actions", "some view"):
            text = as_the_app_would(db, tmp_path / "app", format, name)
            assert "Out of date: games or settings have changed since the fit of irl-dk." in text

    new, afresh = export(db, "actions"), export(fitted, "actions")
    assert new["count"].tolist() == afresh["count"].tolist() != old["count"].tolist()
    # The refit starts from the stored weights, so it agrees only within the optimiser's tolerance.
    assert new["mean_impact"].tolist() == pytest.approx(afresh["mean_impact"].tolist(), abs=1e-4)
    assert "out of date" not in as_the_app_would(db, tmp_path / "app").lower()


def test_changed_settings(fitted, imported, tmp_path):
    db, other = shutil.copy(fitted, tmp_path / "hockey.db"), shutil.copy(imported, tmp_path / "other.db")
    run(db, "fit", "--model", "rule", "--gamma", "0.7")
    about = as_the_app_would(db, tmp_path / "app")
    assert "irl-dk: out of date, as its settings or inputs have changed; gamma 0.9" in about
    assert export(db, "actions").equals(export(other, "actions", "--gamma", "0.7"))
    assert not export(db, "actions").equals(export(fitted, "actions"))


def test_a_stale_model_is_refitted_before_it_is_compared(fitted, tmp_path):
    db = shutil.copy(fitted, tmp_path / "hockey.db")
    run(db, "fit", "--model", "rule")
    assert "rule" in set(export(db, "correlations", "--gamma", "0.7")["metric"])
    assert "Fit of rule: current; gamma 0.7" in (tmp_path / "export" / "about.txt").read_text("utf-8")
