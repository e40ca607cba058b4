"""A career in pictures: charts of its seasons and parts, and the same in text, each set on one scale."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from hockeytui.analysis.careers.value_parts import PARTS
from hockeytui.core.charts import Ranking
from hockeytui.core.glossary import term
from hockeytui.core.marks import heading
from hockeytui.core.shading import GOOD_COLOUR, POOR_COLOUR
from hockeytui.core.text import printable

_WIDE_CELLS = 37
_PICTURE_CELLS = 11


def _cells_of(values: np.ndarray, width: int) -> tuple[np.ndarray, int]:
    """The cell of each value, and that of zero, on a scale that holds them all."""
    left = np.nanmin(values, initial=0)
    per_unit = (width - 1) / max(np.nanmax(values, initial=0) - left, 1e-9)
    return np.round((values - left) * per_unit), round(-left * per_unit)


def interval_pictures(bounds: pd.DataFrame, width: int) -> list[str]:
    """`─┼──●───` for each row's low, value and high."""
    places, zero = _cells_of(bounds[["low", "value", "high"]].to_numpy(float), width)
    pictures = []
    for low, value, high in places:
        cells = ["─" if low <= cell <= high else " " for cell in range(width)]
        cells[zero] = "┼" if low <= zero <= high else "│"
        if not np.isnan(value):
            cells[int(value)] = "●"
        pictures.append("".join(cells))
    return pictures


def _bar_pictures(values: pd.Series, width: int) -> list[str]:
    """`■■│` or `│■■■■`."""
    ends, zero = _cells_of(values.fillna(0).to_numpy(float), width)
    pictures = []
    for end in ends:
        cells = ["■" if min(end, zero) <= cell <= max(end, zero) else " " for cell in range(width)]
        cells[zero] = "│"
        pictures.append("".join(cells))
    return pictures


def ranking_in_text(chart: Ranking) -> RenderableType:
    rows = chart.rows
    has_intervals = "low" in rows
    pictures = (
        interval_pictures(rows, _WIDE_CELLS) if has_intervals else _bar_pictures(rows["value"], _WIDE_CELLS)
    )
    table = Table.grid(padding=(0, 1))
    table.add_column(no_wrap=True, min_width=12)
    table.add_column(no_wrap=True, justify="right", min_width=5)
    table.add_column(no_wrap=True)
    for row, picture in zip(rows.to_dict("records"), pictures, strict=True):
        drawn = Text(picture)
        drawn.highlight_regex("[■●]+", GOOD_COLOUR if row["value"] >= 0 else POOR_COLOUR)
        table.add_row(Text(printable(row["label"])), Text(row["text"]), drawn)
    return Group(heading(chart.title), Text(chart.caption, "dim"), table)


def main_rating(career: pd.DataFrame) -> str:
    return "rating_goalie" if career["rating_goalie"].notna().any() else "rating_net"


def with_pictures(career: pd.DataFrame) -> pd.DataFrame:
    """With the projection marked in its season's name, and each rating drawn."""
    if career.empty:
        return career
    return career.assign(
        career_season=career["season"].mask(career["is_projection"], career["season"] + " proj"),
        interval_picture=interval_pictures(_bounds(career, main_rating(career)), _PICTURE_CELLS),
    )


def _bounds(career: pd.DataFrame, column: str) -> pd.DataFrame:
    names = {f"{column}_low": "low", column: "value", f"{column}_high": "high"}
    return career[list(names)].astype(float).rename(columns=names)


def season_rankings(career: pd.DataFrame) -> Iterator[Ranking]:
    """His rating, and then his value: each season's within its interval. `career` is `with_pictures`."""
    rating = main_rating(career)
    unit = "Goals saved per 60" if rating == "rating_goalie" else "Goals per 60 at 5v5"
    drawn = (("Rating", rating, unit), ("Value", "value_goals", "Goals over a replacement"))
    for title, column, caption in drawn:
        text = career[column].map(term(column).show)
        rows = _bounds(career, column).assign(label=career["career_season"], text=text, tip=text).dropna()
        if len(rows):
            yield Ranking(f"{title} by season", f"{caption}, with 90% intervals.", rows)


def parts_ranking(figures: pd.Series, season: str) -> Ranking:
    """Of a skater's profile, or a row of his career."""
    goals = pd.Series([figures[f"value_{part.column}"] for part in PARTS], dtype=float)
    text = goals.map(term("part_goals").show)
    rows = pd.DataFrame({"label": [part.title for part in PARTS], "value": goals, "text": text, "tip": text})
    return Ranking(f"Value by part, {season}", "Goals over a replacement.", rows)
