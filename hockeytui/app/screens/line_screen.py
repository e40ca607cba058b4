"""A group of three to five skaters, with its games, linemates and opponents."""

from rich.console import Group, RenderableType

from hockeytui.analysis.pairs.lines_table import group_table
from hockeytui.analysis.pairs.together import subject_players
from hockeytui.app.links import LineLink
from hockeytui.app.subject_screen import RESULTS, SubjectScreen, games_sheet, split_sheets
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.marks import heading
from hockeytui.core.rendering import frame_table
from hockeytui.core.small_samples import without_short_rates

_SHOWN = ["team", "toi_seconds", *RESULTS, "projected_net_per60", "projected_low", "projected_high"]


def create(link: LineLink) -> SubjectScreen:
    line = link.subject

    def card(library: Library, filters: Filters) -> RenderableType:
        names = " + ".join(player["short"] for player in subject_players(library, filters, line))
        figures = without_short_rates(group_table(library, filters, line.ids))
        return Group(heading(names), frame_table(figures[_SHOWN]))

    return SubjectScreen(line, card, [games_sheet(line), *split_sheets(line)])
