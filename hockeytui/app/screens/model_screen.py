"""Screen 5: what did the model learn?"""

from typing import ClassVar

from textual.binding import BindingType

from hockeytui.analysis.research.situation_maps import Situation, situation_maps, situation_rows
from hockeytui.app.explorer import Explorer
from hockeytui.app.navigation import key
from hockeytui.app.sheet import signed_shades, table_sheet

_CYCLES = {"lead": (0, 1, 2, 3, -3, -2, -1), "advantage": (0, 1, -1), "period": (1, 2, 3)}
_VALUES = ("q", "rule_q", "state_reward", "state_value", "rule_state_value")


class ModelScreen(Explorer):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("d", "next('lead')", "Next goal difference on the rink", "score"),
        key("n", "next('advantage')", "Next manpower on the rink", "manpower"),
        key("i", "next('period')", "Next period on the rink", "period"),
        key("v", "next_value", "Next figure on the rink: an action's Q, the reward, or V", "figure"),
    ]

    def __init__(self) -> None:
        self.situation = Situation()
        self.figure = 0
        rink = table_sheet(
            "rewards",
            "Rink",
            load=lambda library, filters: situation_rows(library, filters, self.situation),
            columns=("region", "action", "count", *_VALUES),
            card=lambda library, filters: situation_maps(library, filters, self.situation, self.figure),
            shades=lambda frame: signed_shades(frame, _VALUES),
            empty="This situation never came up. Press d, n or i for another.",
            note="In goals, for the team that acts. The rule reward pays for goals alone.",
        )
        actions = table_sheet(
            "actions",
            empty="No action has a value here. Press m for another model, or 0 to clear the filters.",
        )
        super().__init__([rink, actions])

    def action_next(self, name: str) -> None:
        cycle = _CYCLES[name]
        place = cycle.index(getattr(self.situation, name))
        self.situation = self.situation._replace(**{name: cycle[(place + 1) % len(cycle)]})
        self.reload()

    def action_next_value(self) -> None:
        self.figure += 1
        self.reload()


def create() -> Explorer:
    return ModelScreen()
