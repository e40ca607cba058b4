"""The table `teams`: the standings, with each team's shares, special teams and rating."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from hockeytui.analysis.common.rankings import ranking
from hockeytui.analysis.teams.divisions import places_in_groups
from hockeytui.analysis.teams.standings import in_order, result_notes, standings, team_results
from hockeytui.analysis.teams.strengths import team_ratings
from hockeytui.analysis.teams.team_figures import game_sums, team_figures
from hockeytui.core.charts import Chart, Scatter, charts_from, has_values
from hockeytui.core.filters import SCOPE_FILTERS, Filters
from hockeytui.core.library import Library
from hockeytui.core.measures import danger_columns, whole_numbers
from hockeytui.core.seasons import labelled
from hockeytui.core.selection import select_rows
from hockeytui.core.table import CHOSEN_MODEL, Table
from models.season.shares import percent


def teams_table(library: Library, filters: Filters) -> pd.DataFrame:
    return select_rows(library, all_teams(library, filters), filters)


def all_teams(library: Library, filters: Filters) -> pd.DataFrame:
    """Every team, first place first. Strength and score choose the plays, and leave the record whole."""
    steps = (filters.model, "xg", "ratings")
    return library.cached(filters, ("teams", filters.scope), lambda: _all_teams(library, filters), steps)


def _all_teams(library: Library, filters: Filters) -> pd.DataFrame:
    results = []
    sums = []
    for view in library.views(filters):
        results.append(team_results(library, view, filters.scope))
        sums.append(game_sums(view, filters.scope))
    rows = pd.concat(results, ignore_index=True)
    record = standings(rows)
    entry = library.entries(filters)[-1]
    table = record.apply(lambda column: pd.Series(whole_numbers(column.to_numpy()), record.index))
    table["points_pct"] = percent(record["points"], entry.rules.points.win * record["games"])
    by_game = pd.concat(sums, ignore_index=True)
    table = table.join(team_figures(by_game))
    table["rating"] = team_ratings(library, filters, table.index.tolist()).where(
        table.index.isin(results[-1]["team"])
    )
    table = table.loc[in_order(record, rows, entry)].reset_index()
    table.insert(1, "standing", np.arange(len(table)) + 1)
    table = labelled(table, library.entries(filters), strength=filters.strength)
    table = table.join(places_in_groups(table["team"].tolist(), entry))
    chances = by_game.groupby("team").sum(min_count=1, numeric_only=True).reindex(table["team"])
    return table.assign(**danger_columns(chances))


def standings_notes(library: Library, filters: Filters, team: str | None = None) -> list[str]:
    """Of the league's record, or of one team's."""
    scope = replace(filters.scope, team=team)

    def build() -> list[str]:
        return result_notes(
            pd.concat([team_results(library, view, scope) for view in library.views(filters)])
        )

    return library.cached(filters, ("standings notes", scope), build, steps=())


@charts_from("team", "standing")
def _charts(teams: pd.DataFrame) -> Iterator[Chart]:
    teams = teams.assign(label=teams["team"])
    yield from ranking("Teams by rating", teams, "rating", best=len(teams))
    if has_values(teams, "xg_for_per60", "xg_against_per60"):
        teams = teams.dropna(subset=["xg_for_per60", "xg_against_per60"])
        points = pd.DataFrame({"x": teams["xg_for_per60"], "y": teams["xg_against_per60"]})
        yield Scatter(
            "Chances made and allowed",
            "Expected goals per 60 minutes. Up and to the right is better.",
            points.assign(tip=teams["team"], label=teams["team"], square=False),
            x_title="xGF/60",
            y_title="xGA/60",
            y_down=True,
        )


TABLE = Table(
    "Teams",
    "The standings, by the league's own points and tie-breaks",
    teams_table,
    shown=(
        "standing", "team", "division", "games", "wins", "losses", "overtime_losses", "ties", "points",
        "goal_difference", "cf_pct", "xgf_pct", "xgf_pct_adj", "gf_pct", "pdo", "pp_pct", "pk_pct", "rating",
    ),
    needs=(CHOSEN_MODEL, "xg", "ratings"),
    filters=(*SCOPE_FILTERS, "team", "search"),
    charts=_charts,
    warnings=standings_notes,
)  # fmt: skip
