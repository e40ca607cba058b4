"""What every table must declare."""

import pytest

from hockeytui.core.charts import Curves
from hockeytui.core.filters import Filters
from hockeytui.core.glossary import find_term
from hockeytui.core.library import Library
from hockeytui.core.table import get_table, table_names
from hockeytui.reports.drawing import draw

CURVES = {
    "shared-time": 2,
    "time-bins": 2,
    "time-together": 2,
    "rounds": 8,
    "xg-calibration": 1,
    "prediction-bins": 1,
}


@pytest.fixture(scope="module")
def library(every_table):
    return Library(every_table.db)


@pytest.mark.parametrize("name", table_names())
def test_every_column_has_a_term_and_fewer_columns_give_no_more_charts(library, name):
    table = get_table(name)
    frame = table.build(library, Filters(team="ALD"))
    assert [column for column in frame if not find_term(column)] == []
    assert set(table.shown) <= set(frame)
    charts = list(table.charts(frame))
    assert sum(isinstance(chart, Curves) for chart in charts) == CURVES.get(name, 0)
    assert all(draw(chart).shapes for chart in charts)
    assert not list(table.charts(frame.head(0)))
    if charts:
        shown = frame[list(table.shown)].head(40)
        for column in shown:
            assert len(list(table.charts(shown.drop(columns=column)))) <= len(charts)
