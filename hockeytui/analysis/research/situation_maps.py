"""One situation of the Markov game: its rows of the rewards table, and a figure of them on two rinks."""

from typing import NamedTuple

import pandas as pd
from rich.console import Group, RenderableType
from rich.table import Table

from hockeytui.analysis.research.rewards_table import game_model, rewards_table
from hockeytui.analysis.research.rink_map import RinkMap
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.marks import heading
from models.irl.states import ATTEMPT
from models.metrics import get_metric

_MANPOWER = {0: "even strength", 1: "power play", -1: "short-handed"}
_LARGEST_LEAD = 3


class Situation(NamedTuple):
    """From the side of the team that acts."""

    lead: int = 0
    advantage: int = 0
    period: int = 1

    @property
    def score(self) -> str:
        if self.lead == 0:
            return "tied"
        side = "leading" if self.lead > 0 else "trailing"
        or_more = "+" if abs(self.lead) == _LARGEST_LEAD else ""
        return f"{side} by {abs(self.lead)}{or_more}"


class _Figure(NamedTuple):
    title: str
    column: str
    action: str | None = None


def situation_rows(library: Library, filters: Filters, situation: Situation) -> pd.DataFrame:
    table = rewards_table(library, filters)
    return table[(table[list(Situation._fields)] == list(situation)).all(axis=1)]


def _figures(actions: set[str]) -> list[_Figure]:
    """A shot's Q, the reward and V, and then every other action's Q."""
    attempt_first = sorted(actions, key=lambda action: (action != ATTEMPT, action))
    of_actions = [_Figure(f"Q of {action}", "q", action) for action in attempt_first]
    return [*of_actions[:1], _Figure("Reward", "state_reward"), _Figure("V", "state_value"), *of_actions[1:]]


def situation_maps(library: Library, filters: Filters, situation: Situation, number: int) -> RenderableType:
    """The learned figure beside the rule reward's, on one scale. `number` counts round the figures."""
    table = rewards_table(library, filters)
    figures = _figures(set(table["action"]))
    figure = figures[number % len(figures)]
    rows = situation_rows(library, filters, situation)
    if figure.action:
        rows = rows[rows["action"] == figure.action]
    rows = rows.drop_duplicates("region")
    columns = {figure.column: get_metric(game_model(filters)).label, f"rule_{figure.column}": "Rule reward"}
    deepest = rows[list(columns)].abs().max().max() if len(rows) else 1.0
    rinks = [
        RinkMap(title, dict(zip(rows["region"], rows[column], strict=True)), set(table["region"]), deepest)
        for column, title in columns.items()
    ]
    side_by_side = Table.grid(padding=(0, 1))
    side_by_side.add_row(*rinks)
    details = situation.score, _MANPOWER[situation.advantage], f"period {situation.period}"
    return Group(heading(figure.title, *details, table["season"].iloc[0]), side_by_side)
