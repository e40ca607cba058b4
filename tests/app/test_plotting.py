"""Charts in the terminal: a point stands where its axes say, and every curve and name can be told apart."""

import numpy as np
import pandas as pd
import pytest

from hockeytui.app.widgets.plotting import drawn
from hockeytui.core.charts import Curve, Curves, Scatter
from tests.app.driving import driving


def lines_of(chart, width=60, height=16):
    return [line.plain for line in drawn(chart, width, height).lines()]


def place_of(text, lines):
    [row] = [number for number, line in enumerate(lines) if text in line]
    return row, lines[row].index(text)


def scatter(x, y, labels, **options):
    return Scatter(
        "Title", "", pd.DataFrame({"x": x, "y": y, "label": labels, "square": False}), "X", "Y", **options
    )


@pytest.mark.parametrize("y_down", [False, True])
def test_a_point_stands_at_its_ticks(y_down):
    lines = lines_of(scatter([0, 40, 20], [0, 10, 6], ["", "", "Orr"], y_down=y_down))
    row, column = place_of("◆", lines)
    assert lines[row].lstrip().startswith("6┤")
    assert lines[-2].index("20") + 1 == column
    assert (place_of("10┤", lines)[0] > row) == y_down


def test_names_in_a_scatter_make_way_for_one_another():
    lines = lines_of(scatter([0, 40, 20, 20.5, 20.7], [0, 10, 5, 5, 5], ["", "", "A", "B", "C"]))
    row = place_of("A", lines)[0]
    assert "◆" in lines[row]
    assert [place_of(name, lines)[0] for name in "BC"] == [row - 1, row + 1]


def test_a_logarithmic_axis_spaces_its_powers_evenly():
    values = pd.Series([1, 10, 100, 1000])
    lines = lines_of(Curves("Title", "", [Curve("one", values, values)], "X", "Y", log_y=True))
    gaps = np.diff([place_of(f"{tick}┤".rjust(5), lines)[0] for tick in values])
    assert gaps.max() - gaps.min() <= 1 and gaps.max() < 0


def test_each_curve_has_its_own_marker_in_the_legend_and_has_no_gaps():
    ends = pd.Series([0, 9])
    curves = [Curve(f"[b]curve {level}", ends, pd.Series([level, level])) for level in range(6)]
    lines = lines_of(Curves("Title", "", curves, "X", "Y"))
    for level, marker in enumerate("•+x*o", 1):
        assert any(f"{marker} [b]curve {level}" in line for line in lines[1:3])
        assert lines[place_of(f"{level}┤", lines)[0]] == f"{level}┤" + marker * 58


@pytest.mark.parametrize("values", [[], [np.nan], [3.0], [3.0, 3.0, np.inf]])
@pytest.mark.parametrize("size", [(60, 16), (4, 6)])
def test_too_little_to_draw_or_too_little_room(values, size):
    series = pd.Series(values, dtype=float)
    lines = lines_of(Curves("T", "", [Curve("one", series, series)] * 2, "X", "Y"), *size)
    assert lines[0].startswith("T") and [len(line) for line in lines] == [size[0]] * size[1]


async def test_a_chart_reaches_the_screen_whole_and_in_colour(db_copy):
    async with driving(db_copy, (160, 45)) as driver:
        await driver.press("2", "enter")
        await driver.turn_to("Games")
        view = driver.page.view.chart_view
        shown = [view.render_line(y) for y in range(view.size.height)]
        [chart] = driver.page.contents.charts
        assert driver.grid.region.width == view.region.width == 80
        assert "Net impact so far" in driver.screen_text()
        assert [line.text for line in shown] == lines_of(chart, *view.size)
        assert len({segment.style.color for line in shown for segment in line}) > 2
