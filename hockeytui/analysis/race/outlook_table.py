"""The table `outlook`: each team's projected points, and its chances of the playoffs and the title."""

from collections.abc import Iterator

import pandas as pd

from hockeytui.analysis.common.rankings import ranking
from hockeytui.analysis.race.race import ROUNDS, SEASONS
from hockeytui.analysis.race.race_notes import race_notes
from hockeytui.analysis.race.today import race_of
from hockeytui.core.charts import Chart, charts_from
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.seasons import labelled
from hockeytui.core.selection import select_rows
from hockeytui.core.table import CHOSEN_MODEL, Table

POINTS = ("points", "projected_points", "projected_points_low", "projected_points_high")
NEEDS = (CHOSEN_MODEL, "ratings")


def whole_outlook(library: Library, filters: Filters) -> pd.DataFrame:
    """By conference, the likeliest playoff team first."""
    race = race_of(library, filters)
    order = ["conference", "playoff_pct", "projected_points"]
    return labelled(race.outlook.sort_values(order, ascending=[True, False, False]), [race.entry])


def outlook_table(library: Library, filters: Filters) -> pd.DataFrame:
    return select_rows(library.looking_ahead(), whole_outlook(library, filters), filters)


@charts_from("team", "playoff_pct")
def _charts(teams: pd.DataFrame) -> Iterator[Chart]:
    yield from ranking(
        "Simulated chance of the title", teams.assign(label=teams["team"]), "title_pct", best=16
    )


TABLE = Table(
    "Playoff race",
    f"Simulated: the rest of the season, played {SEASONS:,} times. Points have 90% intervals",
    outlook_table,
    shown=("team", "division", "games", *POINTS, *ROUNDS, "rating"),
    needs=NEEDS,
    filters=("team", "search"),
    charts=_charts,
    warnings=race_notes,
    looks_ahead=True,
)
