"""Shot maps and curves, in the room that a short table leaves."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, RenderResult

from hockeytui.analysis.shots.shot_map_picture import ShotMapPicture
from hockeytui.app.widgets.plotting import ChartPictures
from hockeytui.core.charts import Chart, HalfRinks

_CURVE_ROWS = 10
_MAP_ROWS = 14


@dataclass(frozen=True)
class PicturesBelow:
    """The maps come first, and the curves only where there is room for both."""

    charts: Sequence[Chart]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        maps = [chart for chart in self.charts if isinstance(chart, HalfRinks)]
        curves = [chart for chart in self.charts if not isinstance(chart, HalfRinks)]
        room = options.height or 0
        kept_for_curves = _CURVE_ROWS if curves and room >= _MAP_ROWS + _CURVE_ROWS else 0
        for chart in maps:
            lines = list(ShotMapPicture(chart).lines(options.max_width, room - kept_for_curves))
            yield from lines
            room -= len(lines)
        if curves and room >= _CURVE_ROWS:
            yield from console.render(ChartPictures(curves), options.update(height=room))
