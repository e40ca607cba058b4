"""A Season checks its frames against the declared columns."""

from dataclasses import fields, replace

import pytest

from models.season import Season
from models.season.columns import COLUMNS
from tests.models.plays import play, season_of


def test_every_frame_is_declared():
    assert list(COLUMNS) == [field.name for field in fields(Season)]


@pytest.mark.parametrize(("frame", "column"), [("games", "date"), ("events", "x"), ("stints", "home_unit")])
def test_a_missing_column_is_named_with_its_frame(frame, column):
    season = season_of(play("shot"))
    with pytest.raises(ValueError, match=f"{frame} frame has no column '{column}'"):
        replace(season, **{frame: getattr(season, frame).drop(columns=column)})


def test_further_columns_are_kept():
    season = season_of(play("shot", speed=90))
    assert season.events["speed"].tolist() == [90]
