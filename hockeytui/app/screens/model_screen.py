"""Screen 5: what did the model learn?"""

from typing import ClassVar, NamedTuple

import pandas as pd
from textual import events
from textual.binding import BindingType

from hockeytui.analysis.research.situation_maps import Situation, situation_maps, situation_rows
from hockeytui.app.explorer import Explorer
from hockeytui.app.navigation import key
from hockeytui.app.screen_filters import following
from hockeytui.core.shading import signed_shades
from hockeytui.questions.part import table_part

_CYCLES = {"lead": (0, 1, 2, 3, -3, -2, -1), "advantage": (0, 1, -1), "period": (1, 2, 3)}
_VALUES = ("q", "rule_q", "state_reward", "state_value", "rule_state_value")


def _columns(rows: pd.DataFrame) -> tuple[str, ...]:
    if rows["success_pct"].notna().any():
        return ("action", "chosen_pct", "success_pct", "q", "rule_q", "count", *_VALUES[2:], "region")
    return ("region", "action", "count", *_VALUES, "chosen_pct")


class RinkSight(NamedTuple):
    situation: Situation = Situation()
    spot: int = 0
    figure: int = 0


class ModelScreen(Explorer):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("z", "step_spot(1)", "Next spot on the rink; or click on one", "spot"),
        key("Z", "step_spot(-1)", "Previous spot on the rink"),
        key("d", "next('lead')", "Next goal difference on the rink", "score"),
        key("n", "next('advantage')", "Next manpower on the rink", "manpower"),
        key("i", "next('period')", "Next period on the rink", "period"),
        key("v", "next_value", "Next figure on the rink: an action's Q, the reward, or V", "figure"),
    ]

    about: RinkSight

    def action_step_spot(self, step: int) -> None:
        self.ask_about(self.about._replace(spot=self.about.spot + step))

    def on_click(self, event: events.Click) -> None:
        if "spot" in event.style.meta:
            self.ask_about(self.about._replace(spot=event.style.meta["spot"]))

    def action_next(self, name: str) -> None:
        situation = self.about.situation
        changed = situation._replace(**{name: following(_CYCLES[name], getattr(situation, name))})
        self.ask_about(self.about._replace(situation=changed))

    def action_next_value(self) -> None:
        self.ask_about(self.about._replace(figure=self.about.figure + 1))


def create() -> Explorer:
    rink = table_part(
        "rewards",
        "Rink",
        query=lambda asked: situation_rows(
            asked.library, asked.filters, asked.about.situation, asked.about.spot
        ),
        shown=_columns,
        card=lambda asked: situation_maps(asked.library, asked.filters, *asked.about),
        shades=lambda frame: signed_shades(frame, _VALUES),
        empty="This situation never came up. Press d, n or i for another.",
        note="In goals, for the team that acts. The rule reward pays for goals alone.",
    )
    actions = table_part(
        "actions", empty="No action has a value here. Press m for another model, or 0 to clear the filters."
    )
    tuning = table_part(
        "tuning", empty="States and λ are chosen only on a feed with passes, and from three games or more."
    )
    return ModelScreen([rink, actions, tuning], about=RinkSight())
