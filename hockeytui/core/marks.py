"""Figures drawn in a line of text. None of them depends on colour."""

from rich.table import Table
from rich.text import Text

from hockeytui.core.shading import colour_of
from hockeytui.core.text import printable

_TYPICAL_PERCENTILES = 0.3  # within 15 of the median, a bar has no colour


def interval_bar(value: float, low: float, high: float, half_width: int = 5) -> str:
    """`──┼─●──`: an estimate and its interval, around zero."""
    scale = half_width / max(abs(low), abs(high), 1e-12)
    at, start, end = (half_width + round(point * scale) for point in (value, low, high))
    cells = ["─" if start <= cell <= end else " " for cell in range(2 * half_width + 1)]
    cells[half_width] = "┼" if start <= half_width <= end else "│"
    if at == half_width:  # the dot never hides the zero
        at += 1 if value >= 0 else -1
    cells[at] = "●"
    return "".join(cells)


def percentile_bar(percent: float, width: int = 10) -> Text:
    filled = round(width * percent / 100)
    colour = colour_of((percent - 50) / 50, least=_TYPICAL_PERCENTILES)
    return Text.assemble(("■" * filled, colour), "·" * (width - filled))


def with_interval(value: float, low: float, high: float) -> str:
    return f"{value:+z.2f} ({low:+z.2f} to {high:+z.2f})"


def facts(rows: list[tuple[str, str]]) -> Table:
    """Labelled lines."""
    table = Table.grid(padding=(0, 1))
    table.add_column(style="bold", no_wrap=True)
    for label, text in rows:
        table.add_row(Text(printable(label)), Text(printable(text)))
    return table


def heading(title: str, *details: object) -> Text:
    return Text.assemble(
        (printable(title), "bold"), *(f" · {printable(detail)}" for detail in details if detail)
    )
