"""A group of three to five skaters, with its games, linemates and opponents."""

from rich.console import Group, RenderableType

from hockeytui.app.subject_screen import RESULTS, SubjectScreen, games_sheet, split_sheets
from hockeytui.cards.marks import heading
from hockeytui.filters import Filters
from hockeytui.queries.library import Library
from hockeytui.queries.lines import group_table
from hockeytui.queries.subjects import Subject
from hockeytui.queries.together import subject_players
from hockeytui.rendering import frame_table

_SHOWN = ["team", "toi_seconds", *RESULTS, "projected_net_per60", "projected_low", "projected_high"]


def create(line: Subject) -> SubjectScreen:
    def card(library: Library, filters: Filters) -> RenderableType:
        names = " + ".join(player["short"] for player in subject_players(library, filters, line))
        return Group(heading(names), frame_table(group_table(library, filters, line.ids)[_SHOWN]))

    return SubjectScreen(line, card, [games_sheet(line), *split_sheets(line)])
