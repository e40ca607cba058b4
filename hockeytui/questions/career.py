"""The parts that the questions about a skater and a goalie share: the seasons, and the comparables."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property

import pandas as pd
from rich.console import Group, RenderableType

from hockeytui.analysis.careers.career import (
    NOT_RATED,
    RatedSeason,
    career_table,
    comparables,
    comparables_career,
    rated_season,
)
from hockeytui.analysis.careers.career_pictures import (
    main_rating,
    parts_ranking,
    ranking_in_text,
    season_rankings,
    with_pictures,
)
from hockeytui.analysis.ratings.stored_ratings import whole_season_notices
from hockeytui.core.brief import Figure
from hockeytui.core.charts import Ranking
from hockeytui.core.marks import heading
from hockeytui.core.subjects import Subject
from hockeytui.questions.links import Link, season_of
from hockeytui.questions.part import SCOPE, Part
from hockeytui.questions.question import Page, Question
from store.labels import SeasonKey

_SEASON = ("career_season", "team", "age", "games", "career_lacks")
VALUE = ("value_goals", "value_margin")
_SKATER = (*_SEASON, "goals", "assists", *VALUE, "rating_net", "rating_margin")
_GOALIE = (*_SEASON, *VALUE, "value_wins", "rating_goalie", "rating_margin")
_COMPARABLES = (
    "comparable", "comparable_season", "team", "comparable_age", "games", "goals", "assists",
    "comparable_value_goals", "comparable_next_value_goals", "rating_net", "rating_goalie",
)  # fmt: skip
_HEADINGS = {
    "interval_picture": "Interval",
    "rating_margin": "±",
    "value_margin": "±",
    "rating_goalie": "Rating",
    "comparable_value_goals": "Value",
}
_CAVEAT = (
    "Brackets and ± are 90% intervals. Value is what happened in that season, and a rating is an estimate "
    "that remembers earlier ones. A projection keeps the present role."
)
_NO_AGE = "No birth date is known, so the projection has no ageing, and comparables are of any age."


class Career(Question[Subject]):
    FILTERS = SCOPE
    NEEDS = ("xg", "ratings")

    @property
    def player_id(self) -> str:
        return self.about.ids[0]

    @cached_property
    def rated(self) -> RatedSeason:
        return rated_season(self.library, self.filters, self.player_id)

    def _seasons(self) -> pd.DataFrame:
        return career_table(self.library, self.filters, self.player_id)

    def _that_season(self, row: pd.Series, _: str) -> Link | None:
        return None if row["is_projection"] else Link(self.NAME, self.about, season_of(row)._asdict())

    def _drawn(self, row: pd.Series) -> RenderableType:
        """The page's charts, with the parts of the season under the cursor."""
        parts = [] if self.rated.is_goalie else [parts_ranking(row, row["career_season"])]
        return _one_under_another([*parts, *season_rankings(self.career)])

    @Part(
        "Career",
        lambda career: _GOALIE if main_rating(career) == "rating_goalie" else _SKATER,
        more=("interval_picture",),  # the page draws the intervals properly
        headings=_HEADINGS,
        hint="Value is goals over a replacement. Enter opens that season.",
        link=_that_season,
        side=_drawn,
        exported=_seasons,
        empty=NOT_RATED,
    )
    def career(self) -> pd.DataFrame:
        return with_pictures(self._seasons())

    def _that_comparable(self, row: pd.Series, _: str) -> Link:
        season = SeasonKey(row["league"], row["comparable_season"], False)
        return Link(self.NAME, Subject((row["comparable_id"],)), season._asdict())

    def _comparables_career(self, row: pd.Series) -> RenderableType:
        career = comparables_career(self.library, self.filters, self.player_id, row["comparable_id"])
        return Group(heading(row["comparable"]), _one_under_another(season_rankings(with_pictures(career))))

    @Part(
        "Comparables",
        _COMPARABLES,
        more=("comparable_distance",),
        headings=_HEADINGS,
        note="most alike at the same age",
        hint="Those most alike at the same age. Enter opens one, in that season.",
        link=_that_comparable,
        side=_comparables_career,
        empty="Nobody compares: the player is not rated, or no regular of that position was the same age.",
        file="comparables",
    )
    def comparables(self) -> pd.DataFrame:
        return comparables(self.library, self.filters, self.player_id)

    @property
    def has_a_career(self) -> bool:
        """There is none where the ratings could not be fitted."""
        return self.rated.view.frame("ratings", "rating_profiles") is not None and not self.career.empty

    def career_page(self) -> Page:
        if self.has_a_career:
            yield Career.career
            yield from map(Figure, season_rankings(self.career))

    def comparables_page(self) -> Page:
        if (profile := self.rated.profile) is not None:
            yield (
                Career.comparables
                if pd.notna(profile["age"])
                else replace(Career.comparables, note="most alike")
            )

    def title(self) -> str:
        return str(self.rated.player["label"])

    def caveats(self) -> Iterator[str]:
        if (profile := self.rated.profile) is not None:
            yield _CAVEAT
            if pd.isna(profile["age"]):
                yield _NO_AGE
            yield from whole_season_notices(self.filters)


def _one_under_another(charts: Iterable[Ranking]) -> RenderableType:
    return Group(*(part for chart in charts for part in (ranking_in_text(chart), "")))
