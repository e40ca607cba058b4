"""Two players, or two pairs, side by side."""

import pandas as pd

from hockeytui.analysis.pairs.compare import side_by_side
from hockeytui.analysis.pairs.comparison_layout import figure_rows, figure_terms
from hockeytui.app.explorer import Explorer
from hockeytui.app.links import CompareLink, link_to
from hockeytui.app.sheet import Sheet
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library


def create(link: CompareLink) -> Explorer:
    def both(library: Library, filters: Filters) -> pd.DataFrame:
        return side_by_side(library, filters, [link.first, link.second])

    sheet = Sheet(
        "Side by side",
        "comparison",
        lambda library, filters: figure_rows(both(library, filters)),
        lambda table: table.columns.tolist(),
        link=lambda _, column: link_to(link.second if column == "second" else link.first),
        terms=figure_terms,
        exported=both,
        needs=("xg", "ratings"),
    )
    return Explorer([sheet])
