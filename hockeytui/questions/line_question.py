"""Three to five skaters together."""

from collections.abc import Sequence

from rich.console import Group, RenderableType

from hockeytui.analysis.lines.lines_table import group_table
from hockeytui.analysis.pairs.together import subject_players
from hockeytui.core.marks import heading
from hockeytui.core.rendering import frame_table
from hockeytui.core.small_samples import without_short_rates
from hockeytui.core.subjects import Subject
from hockeytui.questions.part import Part
from hockeytui.questions.together import RESULTS, Together
from models.ratings.forecast import SKATERS

_SHOWN = ["team", "toi_seconds", *RESULTS, "projected_net_per60", "projected_low", "projected_high"]


class LineQuestion(Together):
    NAME = "line"
    TITLE = "Line"

    @classmethod
    def tabs(cls, about: Subject) -> Sequence[Part]:
        has_room = len(about.ids) < SKATERS
        return [part for part in cls.TABS if has_room or part is not cls.linemates]

    def headline(self) -> RenderableType:
        names = " + ".join(
            player["short"] for player in subject_players(self.library, self.filters, self.about)
        )
        figures = without_short_rates(group_table(self.library, self.filters, self.about.ids))
        return Group(heading(names), frame_table(figures[_SHOWN]))


QUESTION = LineQuestion
