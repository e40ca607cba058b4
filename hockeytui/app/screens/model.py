"""Screen 5: what did the model learn?"""

from typing import ClassVar

import pandas as pd
from rich.console import Group, RenderableType
from rich.table import Table
from textual.binding import BindingType

from hockeytui.analysis.research.rewards_table import game_model, rewards_table
from hockeytui.analysis.research.rink_map import RinkMap
from hockeytui.app.explorer import Explorer
from hockeytui.app.navigation import key
from hockeytui.app.sheet import SEASON, signed_shades, table_sheet
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.marks import heading
from models.irl.states import ATTEMPT
from models.metrics import get_metric

_CYCLES = {"lead": (0, 1, 2, 3, -3, -2, -1), "advantage": (0, 1, -1), "period": (1, 2, 3)}
_MANPOWER = {0: "even strength", 1: "power play", -1: "short-handed"}
_VALUES = ("q", "rule_q", "state_reward", "state_value", "rule_state_value")


class ModelScreen(Explorer):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("d", "next('lead')", "Next goal difference on the rink", "score"),
        key("n", "next('advantage')", "Next manpower on the rink", "manpower"),
        key("i", "next('period')", "Next period on the rink", "period"),
        key("v", "next_value", "Next figure on the rink: an action's Q, the reward, or V", "figure"),
    ]

    def __init__(self) -> None:
        self.situation, self.figure = {name: cycle[0] for name, cycle in _CYCLES.items()}, 0
        rink = table_sheet(
            "rewards",
            "Rink",
            load=self._rows,
            columns=("region", "action", "count", *_VALUES),
            filters=SEASON,
            card=self._maps,
            shades=lambda frame: signed_shades(frame, _VALUES),
            empty="This situation never came up. Press d, n or i for another.",
            note="In goals, for the team that acts. The rule reward pays for goals alone.",
        )
        actions = table_sheet(
            "actions",
            empty="No action has a value here. Press m for another model, or 0 to clear the filters.",
        )
        super().__init__([rink, actions])

    def _rows(self, library: Library, filters: Filters) -> pd.DataFrame:
        table = rewards_table(library, filters)
        return table[(table[list(self.situation)] == pd.Series(self.situation)).all(axis=1)]

    def _maps(self, library: Library, filters: Filters) -> RenderableType:
        table, rows = rewards_table(library, filters), self._rows(library, filters)
        first, *rest = [
            (f"Q of {action}", "q", action)
            for action in sorted(set(table["action"]), key=lambda name: (name != ATTEMPT, name))
        ]
        figures = [first, ("Reward", "state_reward", None), ("V", "state_value", None), *rest]
        title, column, action = figures[self.figure % len(figures)]
        rows = (
            (rows[rows["action"] == action] if action else rows).drop_duplicates("region").set_index("region")
        )
        deepest = rows[[column, f"rule_{column}"]].abs().max(axis=None)
        maps = Table.grid(padding=(0, 1))
        maps.add_row(
            *(
                RinkMap(name, rows[values].to_dict(), set(table["region"]), deepest if len(rows) else 1)
                for name, values in (
                    (get_metric(game_model(filters)).label, column),
                    ("Rule reward", f"rule_{column}"),
                )
            )
        )
        lead, advantage, period = self.situation.values()
        score = (
            "tied"
            if lead == 0
            else f"{'leading' if lead > 0 else 'trailing'} by {abs(lead)}{'+' * (abs(lead) == 3)}"
        )
        return Group(
            heading(title, score, _MANPOWER[advantage], f"period {period}", table["season"].iloc[0]), maps
        )

    def action_next(self, name: str) -> None:
        cycle = _CYCLES[name]
        self.situation[name] = cycle[(cycle.index(self.situation[name]) + 1) % len(cycle)]
        self.reload()

    def action_next_value(self) -> None:
        self.figure += 1
        self.reload()


def create() -> Explorer:
    return ModelScreen()
