"""The players behind one correlation."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import pandas as pd
from rich.console import RenderableType

from hockeytui.analysis.research.cell_scatter import cell_in_words, cell_scatter
from hockeytui.analysis.research.correlations_table import correlation_points
from hockeytui.analysis.research.metric_values import metric_labels
from hockeytui.core.glossary import term
from hockeytui.core.marks import heading
from hockeytui.questions.part import SCOPE, Part
from hockeytui.questions.question import Question


class Correlation(NamedTuple):
    """One cell of the correlations."""

    group: str
    basis: str
    metric: str
    measure: str

    @property
    def axes(self) -> tuple[str, str]:
        return metric_labels()[self.metric], term(self.measure).heading


class ScatterQuestion(Question[Correlation]):
    NAME = "scatter"
    TITLE = "Scatter"
    FILTERS = (*SCOPE, "team", "min_toi", "method")

    @Part("Furthest from the line", ("label", "team", "metric_value", "measure_value", "on_line", "residual"))
    def players(self) -> pd.DataFrame:
        return correlation_points(self.library, self.filters, *self.about)

    @classmethod
    def tabs(cls, about: Correlation) -> Sequence[Part]:
        file = f"{about.metric}-against-{about.measure}"
        return [replace(cls.players, file=file, charts=lambda players: [cell_scatter(players, *about.axes)])]

    def headline(self) -> RenderableType:
        cell = self.about
        correlation = cell_in_words(self.library, self.filters, *cell)
        return heading(" against ".join(cell.axes), cell.group, cell.basis, correlation)


QUESTION = ScatterQuestion
