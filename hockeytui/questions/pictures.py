"""The tabs of pictures that the cards share: shot maps, and form."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from rich.console import RenderableType
from rich.text import Text

from hockeytui.analysis.common.form import FORM_GAMES, form_charts
from hockeytui.analysis.shots.shot_map_picture import ShotMapPicture
from hockeytui.core.brief import Figure
from hockeytui.core.charts import HalfRinks
from hockeytui.core.marks import heading
from hockeytui.questions.part import Asked, Part

_NO_MAP = "There is no shot map: it needs the places of the attempts, and time under these filters."
_NO_FORM = f"Form needs these figures from more than {FORM_GAMES} games. Press 0 to clear the filters."


def title_alone(asked: Asked) -> RenderableType:
    """A picture needs the room that the whole card would take."""
    return heading(asked.title())


def shots_part(maps: Callable[[Asked], HalfRinks | None], **changes: Any) -> Part:
    def picture(asked: Asked) -> RenderableType:
        chart = maps(asked)
        return ShotMapPicture(chart) if chart else Text(_NO_MAP)

    hint = "Unblocked attempts, with the net at the top. Little time behind them fades."
    part = Part("Shots", figure=picture, card=title_alone, hint=hint, empty=_NO_MAP, file="shot-map")
    return replace(part, **changes)


form_part = partial(
    Part,
    "Form",
    charts=form_charts,
    card=title_alone,
    hint=f"Each point covers the {FORM_GAMES} games up to it.",
    link=lambda *_: None,
    empty=_NO_FORM,
)


def maps_figure(chart: HalfRinks | None) -> Figure:
    """For a page, and the command's text."""
    if chart is None:
        return Figure(None)
    return Figure(chart, ShotMapPicture(chart), half_width=chart.across <= 2)
