"""On a feed with passes: one spot of the rink, what each choice there is worth, and how often it is made."""

from typing import NamedTuple

import pandas as pd
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.table import Table
from rich.text import Text

from hockeytui.analysis.research.rewards_table import game_model
from hockeytui.analysis.research.rink_map import RinkMap
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.marks import heading
from models.irl.passing import regions
from models.metrics import get_metric

# In the order in which the screen steps through them.
SPOTS = (*regions.NAMES[regions.POINT :], *regions.NAMES[: regions.POINT])
_PASS_TO = "pass to "
_ROOM_FOR_TWO = 130


class _Figure(NamedTuple):
    title: str
    column: str
    of_passes: bool  # it is drawn where the passes from the spot go, and otherwise where the puck is


_FIGURES = (
    _Figure("Q of passes from it", "q", of_passes=True),
    _Figure("Reward", "state_reward", of_passes=False),
    _Figure("V", "state_value", of_passes=False),
)


class _Rinks(NamedTuple):
    """Both where there is room. Nine regions cannot be read on half of a small terminal."""

    learned: RinkMap
    rule: RinkMap

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        rinks = Table.grid(padding=(0, 1))
        rinks.add_row(*self[: 2 if options.max_width >= _ROOM_FOR_TWO else 1])
        yield rinks


def spot_maps(
    library: Library, filters: Filters, rows: pd.DataFrame, details: list[str], spot: str, number: int
) -> RenderableType:
    """`rows` are those of the rewards table in one situation. `number` counts round the figures."""
    figure = _FIGURES[number % len(_FIGURES)]
    here = rows[rows["region"] == spot]
    if figure.of_passes:
        passes = here[here["action"].str.startswith(_PASS_TO)]
        drawn = passes.set_index(passes["action"].str.removeprefix(_PASS_TO))
    else:
        drawn = rows.drop_duplicates("region").set_index("region")
    model = game_model(filters)
    titles = {figure.column: get_metric(model).label, f"rule_{figure.column}": "Rule reward"}
    deepest = drawn[list(titles)].abs().max().max() if len(drawn) else 1.0
    rinks = [
        RinkMap(title, dict(drawn[column]), set(regions.NAMES), deepest, spot, SPOTS)
        for column, title in titles.items()
    ]
    summary = library.fits(library.entries(filters)[-1])[model].fit.summary
    return Group(
        heading(f"Spot: {spot} (dotted)", figure.title, *details), _Rinks(*rinks), _about(here, summary)
    )


def _about(here: pd.DataFrame, summary: dict[str, object]) -> Text:
    facts = [f"{summary['states']} states"]
    if "lambda" in summary:
        facts.append(f"λ {summary['lambda']:g} from {summary['lambda_from']}")
    if len(here):
        row = here.iloc[0]
        facts.insert(0, f"Reward here {row['state_reward']:+z.4f}, the rule's {row['rule_state_reward']:g}")
    return Text(" · ".join(facts))
