"""A chart reaches the screen as plotext drew it."""

from rich.segment import Segment

from tests.app.driving import driving


def coloured_cells(line):
    return [(cell, segment.style.color) for segment in line for cell in segment.text if cell != " "]


async def test_every_cell_of_a_chart_keeps_its_place_and_colour(db_copy):
    async with driving(db_copy, (160, 45)) as driver:
        await driver.press("2", "enter")
        view = driver.app.screen.query_one("ChartView")
        assert "Net impact so far" in driver.screen_text()

        drawing = view.render()
        by_rich = Segment.apply_style(drawing.render(driver.app.console), view.rich_style)
        shown = [view.render_line(y) for y in range(view.size.height)]
        assert [line.text for line in shown] == drawing.plain.splitlines()
        cells = [cell for line in shown for cell in coloured_cells(line)]
        assert cells == [cell for line in Segment.split_lines(by_rich) for cell in coloured_cells(line)]
        assert len({colour for _, colour in cells}) > 1
