"""Screen 5: what did the model learn?"""

from typing import ClassVar

import pandas as pd
from textual import events
from textual.binding import BindingType

from hockeytui.analysis.research.situation_maps import Situation, situation_maps, situation_rows
from hockeytui.app.explorer import Explorer
from hockeytui.app.navigation import key
from hockeytui.app.sheet import signed_shades, table_sheet

_CYCLES = {"lead": (0, 1, 2, 3, -3, -2, -1), "advantage": (0, 1, -1), "period": (1, 2, 3)}
_VALUES = ("q", "rule_q", "state_reward", "state_value", "rule_state_value")


def _columns(rows: pd.DataFrame) -> tuple[str, ...]:
    if rows["success_pct"].notna().any():
        return ("action", "chosen_pct", "success_pct", "q", "rule_q", "count", *_VALUES[2:], "region")
    return ("region", "action", "count", *_VALUES, "chosen_pct")


class ModelScreen(Explorer):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("z", "step_spot(1)", "Next spot on the rink; or click on one", "spot"),
        key("Z", "step_spot(-1)", "Previous spot on the rink"),
        key("d", "next('lead')", "Next goal difference on the rink", "score"),
        key("n", "next('advantage')", "Next manpower on the rink", "manpower"),
        key("i", "next('period')", "Next period on the rink", "period"),
        key("v", "next_value", "Next figure on the rink: an action's Q, the reward, or V", "figure"),
    ]

    def __init__(self) -> None:
        self.situation = Situation()
        self.spot = 0
        self.figure = 0
        rink = table_sheet(
            "rewards",
            "Rink",
            load=lambda library, filters: situation_rows(library, filters, self.situation, self.spot),
            columns=_columns,
            card=lambda library, filters: situation_maps(
                library, filters, self.situation, self.spot, self.figure
            ),
            shades=lambda frame: signed_shades(frame, _VALUES),
            empty="This situation never came up. Press d, n or i for another.",
            note="In goals, for the team that acts. The rule reward pays for goals alone.",
        )
        actions = table_sheet(
            "actions",
            empty="No action has a value here. Press m for another model, or 0 to clear the filters.",
        )
        tuning = table_sheet(
            "tuning",
            empty="States and λ are chosen only on a feed with passes, and from three games or more.",
        )
        super().__init__([rink, actions, tuning])

    def action_step_spot(self, step: int) -> None:
        self.spot += step
        self.reload()

    def on_click(self, event: events.Click) -> None:
        if "spot" in event.style.meta:
            self.spot = event.style.meta["spot"]
            self.reload()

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
