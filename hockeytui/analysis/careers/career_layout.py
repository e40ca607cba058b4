"""How a career's tables are shown and drawn, alike on the screen, in the command and on the page."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from hockeytui.core.charts import Curve, Curves, Ranking, curves_chart
from hockeytui.core.glossary import term

_SEASON = ("career_season", "team", "age", "games")
_VALUE = ("value_goals", "value_margin")
SKATER_COLUMNS = (*_SEASON, "goals", "assists", "rating_net", "rating_margin", "interval_picture", *_VALUE)
GOALIE_COLUMNS = (*_SEASON, "rating_goalie", "rating_margin", "interval_picture", *_VALUE, "value_wins")
VALUE_COLUMNS = (
    "career_season", *_VALUE, "value_wins", "value_5v5", "value_pp", "value_pk", "value_penalties",
    "value_finishing",
)  # fmt: skip
PART_COLUMNS = (
    "value_part", "part_goals", "part_next_goals", "part_rating", "part_rating_low", "part_rating_high",
    "percentile",
)  # fmt: skip
COMPARABLE_COLUMNS = (
    "comparable", "comparable_season", "team", "comparable_age", "games", "goals", "assists",
    "comparable_value_goals", "comparable_next_value_goals", "rating_net", "rating_goalie",
    "comparable_distance",
)  # fmt: skip
HEADINGS = {
    "rating_margin": "±",
    "value_margin": "±",
    "rating_goalie": "Rating",
    "value_5v5": "5v5",
    "value_pp": "PP",
    "value_pk": "PK",
    "value_penalties": "Penalties",
    "value_finishing": "Finishing",
    "part_rating_low": "Low",
    "part_rating_high": "High",
    "comparable_value_goals": "Value",
}
_PICTURE_CELLS = 15


def main_rating(career: pd.DataFrame) -> str:
    return "rating_goalie" if career["rating_goalie"].notna().any() else "rating_net"


def with_pictures(career: pd.DataFrame) -> pd.DataFrame:
    """With the projection marked in its season's name, and each rating drawn."""
    if career.empty:
        return career
    return career.assign(
        career_season=career["season"].mask(career["is_projection"], career["season"] + " proj"),
        interval_picture=_intervals(_bounds(career, main_rating(career)).to_numpy()),
    )


def _bounds(career: pd.DataFrame, column: str) -> pd.DataFrame:
    names = {f"{column}_low": "low", column: "value", f"{column}_high": "high"}
    return career[list(names)].astype(float).rename(columns=names)


def _intervals(bounds: np.ndarray) -> list[str]:
    """`─┼──●───` for each row (low, value, high), all on one scale so that seasons can be compared."""
    left = np.nanmin(bounds, initial=0)
    width = max(np.nanmax(bounds, initial=0) - left, 1e-9)
    zero = round(-left / width * (_PICTURE_CELLS - 1))
    pictures = []
    for low, value, high in np.round((bounds - left) / width * (_PICTURE_CELLS - 1)):
        cells = ["─" if low <= cell <= high else " " for cell in range(_PICTURE_CELLS)]
        cells[zero] = "┼" if low <= zero <= high else "│"
        if not np.isnan(value):
            cells[int(value)] = "●"
        pictures.append("".join(cells))
    return pictures


def rating_curves(career: pd.DataFrame) -> Iterator[Curves]:
    return _curves(career, main_rating(career), "Rating by season", "goals per 60")


def value_curves(career: pd.DataFrame) -> Iterator[Curves]:
    return _curves(career, "value_goals", "Value by season", "goals over a replacement")


def _curves(career: pd.DataFrame, column: str, title: str, unit: str) -> Iterator[Curves]:
    if len(career) < 2:
        return
    year = career["start_year"]
    bounds = _bounds(career, column)
    projected = career["is_projection"]
    curves = [
        Curve("played", year, bounds["value"].mask(projected), joined=False),
        Curve("projected", year, bounds["value"].where(projected), joined=False),
        Curve("90% high", year, bounds["high"]),
        Curve("90% low", year, bounds["low"]),
    ]
    yield from curves_chart(title, "", curves, "season beginning", unit, whole_x=True)


def seasons_ranking(career: pd.DataFrame, column: str, title: str, caption: str) -> Iterator[Ranking]:
    """Each season's estimate within its interval. `career` is `with_pictures`."""
    text = career[column].map(term(column).show)
    rows = _bounds(career, column).assign(label=career["career_season"], text=text, tip=text).dropna()
    if len(rows):
        yield Ranking(title, caption, rows)


def parts_ranking(parts: pd.DataFrame) -> Ranking:
    text = parts["part_goals"].map(term("part_goals").show)
    rows = pd.DataFrame(
        {"label": parts["value_part"], "value": parts["part_goals"], "text": text, "tip": text}
    )
    return Ranking("Where his value came from", "Goals over a replacement in the season.", rows)
