"""One situation of the Markov game: its rows of the rewards table, and a figure of them on two rinks."""

from typing import NamedTuple

import pandas as pd
from rich.console import Group, RenderableType
from rich.table import Table

from hockeytui.analysis.research.rewards_table import game_model, rewards_table
from hockeytui.analysis.research.rink_map import RinkMap, regions_named
from hockeytui.analysis.research.spot_maps import SPOTS, spot_maps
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

    def describe(self, table: pd.DataFrame) -> list[str]:
        """In words, as far as the states of this rewards table know it."""
        words = {
            "lead": self.score,
            "advantage": _MANPOWER[self.advantage],
            "period": f"period {self.period}",
        }
        if _has_passes(table) and not (table["lead"].abs() > 1).any():
            words["lead"] = words["lead"].partition(" by")[0]
        return [text for part, text in words.items() if table[part].notna().any()]


class _Figure(NamedTuple):
    title: str
    column: str
    action: str | None = None


def _has_passes(table: pd.DataFrame) -> bool:
    return set(table["region"]) <= set(SPOTS)


def _spots(table: pd.DataFrame) -> tuple[str | None, ...]:
    """Without passes there are few enough choices to list the whole rink's, which None stands for."""
    return SPOTS if _has_passes(table) else (None, *regions_named(set(table["region"])).names)


def _in_situation(table: pd.DataFrame, situation: Situation) -> pd.DataFrame:
    """A part that the states do not know is passed over, and a lead beyond their largest counts as that."""
    for part, value in situation._asdict().items():
        if table[part].notna().any():
            largest = table[part].abs().max() if part == "lead" and _has_passes(table) else _LARGEST_LEAD
            table = table[table[part] == min(max(value, -largest), largest)]
    return table


def situation_rows(library: Library, filters: Filters, situation: Situation, spot: int) -> pd.DataFrame:
    """The rewards table in one situation, and at one spot. `spot` counts round the rink."""
    table = rewards_table(library, filters)
    rows = _in_situation(table, situation)
    spots = _spots(table)
    region = spots[spot % len(spots)]
    return rows[rows["region"] == region].sort_values("q", ascending=False) if region else rows


def _figures(actions: set[str]) -> list[_Figure]:
    """A shot's Q, the reward and V, and then every other action's Q."""
    attempt_first = sorted(actions, key=lambda action: (action != ATTEMPT, action))
    of_actions = [_Figure(f"Q of {action}", "q", action) for action in attempt_first]
    return [*of_actions[:1], _Figure("Reward", "state_reward"), _Figure("V", "state_value"), *of_actions[1:]]


def situation_maps(
    library: Library, filters: Filters, situation: Situation, spot: int, number: int
) -> RenderableType:
    """The learned figure beside the rule reward's, on one scale. `number` counts round the figures."""
    table = rewards_table(library, filters)
    rows = _in_situation(table, situation)
    details = [*situation.describe(table), table["season"].iloc[0]]
    spots = _spots(table)
    region = spots[spot % len(spots)]
    if region and _has_passes(table):
        return spot_maps(library, filters, rows, details, region, number)
    figures = _figures(set(table["action"]))
    figure = figures[number % len(figures)]
    if figure.action:
        rows = rows[rows["action"] == figure.action]
    rows = rows.drop_duplicates("region")
    columns = {figure.column: get_metric(game_model(filters)).label, f"rule_{figure.column}": "Rule reward"}
    deepest = rows[list(columns)].abs().max().max() if len(rows) else 1.0
    rows = rows.set_index("region")
    rinks = [
        RinkMap(title, dict(rows[column]), set(table["region"]), deepest, region, spots)
        for column, title in columns.items()
    ]
    side_by_side = Table.grid(padding=(0, 1))
    side_by_side.add_row(*rinks)
    return Group(heading(figure.title, *details), side_by_side)
