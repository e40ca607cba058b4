"""How a career's tables are shown and drawn, alike on the screen, in the command and on the page."""

from collections.abc import Iterator

import pandas as pd

from hockeytui.analysis.careers.pictures import interval_pictures
from hockeytui.analysis.careers.value_parts import PARTS
from hockeytui.core.charts import Ranking
from hockeytui.core.glossary import term

_SEASON = ("career_season", "team", "age", "games", "career_lacks")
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
    "interval_picture": "Interval",
    "rating_margin": "±",
    "value_margin": "±",
    "rating_goalie": "Rating",
    "value_5v5": "5v5",
    "value_pp": "PP",
    "value_pk": "PK",
    "value_penalties": "Penalties",
    "value_finishing": "Finishing",
    "part_next_goals": "Next",
    "part_rating_low": "Low",
    "part_rating_high": "High",
    "comparable_value_goals": "Value",
}
_PICTURE_CELLS = 11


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
