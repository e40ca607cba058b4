"""Shot maps and curves, in the room that a short table leaves."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

from hockeytui.analysis.shots.shot_map_picture import ShotMapPicture
from hockeytui.app.widgets.plotting import ChartPictures
from hockeytui.core.charts import Chart, HalfRinks

_CURVE_ROWS = 10


@dataclass(frozen=True)
class PicturesBelow:
    """It cannot scroll, so it holds what fits: the maps or else the first two, and then the curves."""

    charts: Sequence[Chart]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        maps = [chart for chart in self.charts if isinstance(chart, HalfRinks)]
        curves = [chart for chart in self.charts if not isinstance(chart, HalfRinks)]
        room = options.height or 0
        for chart in maps:
            lines = _fitting(chart, options.max_width, room, _CURVE_ROWS if curves else 0)
            yield from lines
            room -= len(lines)
        if curves and room >= _CURVE_ROWS:
            yield from console.render(ChartPictures(curves), options.update(height=room))


def _fitting(chart: HalfRinks, width: int, height: int, to_spare: int) -> list[Text]:
    first_two = replace(chart, rinks=chart.rinks[:2], across=2)
    for shown, room in ((chart, height - to_spare), (chart, height), (first_two, height)):
        if len(lines := list(ShotMapPicture(shown).lines(width, room))) <= room:
            return lines
    return []
