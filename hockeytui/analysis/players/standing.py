"""Where a skater or a goalie stands among the regulars in his position."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from rich.console import Console, ConsoleOptions, RenderResult
from rich.table import Table
from rich.text import Text

from hockeytui.core.brief import Listing
from hockeytui.core.glossary import Term, term
from hockeytui.core.marks import percentile_bar
from hockeytui.core.rendering import headed
from models.season.shares import percentile_rank

_HIGHEST = 99.0  # the best would otherwise round to 100
_CELL_WIDTH = 30
_MOST_ACROSS = 4


def percentile_among(own: pd.Series, peers: pd.DataFrame, column: str) -> float:
    """Unknown unless he is one of the `peers`."""
    values = peers[column].dropna()
    if own.name not in values.index:
        return np.nan
    return min(percentile_rank(own[column], values.to_numpy(float)), _HIGHEST)


def percentiles(own: pd.Series, peers: pd.DataFrame, columns: Sequence[str]) -> pd.DataFrame:
    """A row for each column that is known of him. `own` and `peers` are rows of one table."""
    rows = [
        (column, float(own[column]), percentile_among(own, peers, column))
        for column in columns
        if pd.notna(own.get(column))
    ]
    return pd.DataFrame(rows, columns=["statistic", "statistic_value", "percentile"])


@dataclass(frozen=True, eq=False)
class Standing:
    """Drawn as bars, in as many columns as there is room for."""

    ranks: pd.DataFrame  # see `percentiles`
    caption: str

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        across = min(max(options.max_width // _CELL_WIDTH, 1), _MOST_ACROSS)
        table = Table.grid(padding=(0, 1))
        for _ in range(across):
            table.add_column(style="bold", no_wrap=True)
            table.add_column(justify="right", no_wrap=True)
            table.add_column(no_wrap=True)
        cells = [_cells(*row) for row in self.ranks.itertuples(index=False)]
        height = math.ceil(len(cells) / across)
        for first in range(height):
            table.add_row(*(text for cell in cells[first::height] for text in cell))
        yield Text(self.caption)
        yield table

    def listing(self) -> Listing:
        terms = [_term(column) for column in self.ranks["statistic"]]
        shown = self.ranks.assign(
            statistic_name=[about.heading for about in terms],
            statistic_text=[
                about.show(value) for about, value in zip(terms, self.ranks["statistic_value"], strict=True)
            ],
            percentile_bar=self.ranks["percentile"].map(_plain_bar, na_action="ignore"),
        )
        columns = ["statistic_name", "statistic_text", "percentile", "percentile_bar"]
        return Listing(
            "percentiles", self.caption, shown, columns, headed({"percentile_bar": ""}), half_width=True
        )


def _term(column: str) -> Term:
    """On a goalie's own card, his rating needs no other name."""
    return term(column)._replace(heading="Rating") if column == "rating_goalie" else term(column)


def _plain_bar(percentile: float) -> str:
    return str(percentile_bar(percentile))


def _cells(statistic: str, statistic_value: float, percentile: float) -> list[Text]:
    about = _term(statistic)
    bar = Text("  ")
    if not np.isnan(percentile):
        bar = Text.assemble(percentile_bar(percentile), f" {percentile:2.0f}  ")
    return [Text(about.heading), Text(about.show(statistic_value)), bar]
