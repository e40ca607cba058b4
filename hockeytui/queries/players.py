"""The players table: a row for each skater, all his teams together."""

import numpy as np
import pandas as pd

from hockeytui.filters import Filters
from hockeytui.queries import adjusted, credits
from hockeytui.queries.library import Library, labelled
from hockeytui.queries.measures import TEAM_SUMS, on_ice_measures, percent, pool
from hockeytui.queries.selection import select_rows
from hockeytui.queries.view import SeasonView
from models.box_score import box_score
from models.direct import direct_impact
from models.on_ice import per60, sum_over
from models.scope import Scope

_COUNTS = ["goals", "assists", "points", "shots"]
_MORE_COUNTS = [
    "attempts",
    "events",
    "gwg",
    "ppg",
    "ppp",
    "shg",
    "shp",
    "pim",
    "faceoffs_won",
    "faceoffs_lost",
]


def player_sums(view: SeasonView, scope: Scope) -> pd.DataFrame:
    """(P,) everything that adds up over seasons. On-ice sums are NaN for a player without known ice time."""

    def compute() -> pd.DataFrame:
        season, lineups, chosen = view.season, view.lineups, scope.sides(view.season)
        on_ice = view.blank_unfitted(sum_over(lineups.players, lineups.by_unit(view.ledger, chosen)))
        team = sum_over(lineups.player_games, lineups.by_team_game(view.ledger, chosen)[TEAM_SUMS])
        on_ice.loc[lineups.players.sum(axis=1) == 0] = np.nan
        scores = view.frame(view.model, "scores")
        return pd.concat([box_score(season, scope), on_ice, team.add_prefix("team_")], axis=1).assign(
            direct_impact=direct_impact(season, scope, view.impact, scores),
            timed_impact=direct_impact(season, scope, view.impact, scores, timed=True),
        )

    return view.remember(("player sums", scope), compute)


def all_players(library: Library, filters: Filters) -> pd.DataFrame:
    """Every skater who played within the filters' scope, best direct impact first."""
    key = "players", filters.model, filters.scope
    return library.cached(filters, key, lambda: _all_players(library, filters))


def players_table(library: Library, filters: Filters) -> pd.DataFrame:
    players = credits.with_salaries(all_players(library, filters), filters)
    return select_rows(library, players, filters)


def _all_players(library: Library, filters: Filters) -> pd.DataFrame:
    parts, rating_columns, credit_columns = [], [], []
    teams: dict[str, dict[str, None]] = {}
    for view in library.views(filters):
        ratings, credited = adjusted.player_columns(view), credits.player_credits(view, filters.scope)
        rating_columns, credit_columns = list(ratings), list(credited)
        sums = pd.concat([player_sums(view, filters.scope), credited], axis=1)
        who = pd.concat([view.players.assign(toi_source=view.toi_source), ratings], axis=1)
        played = (who["position"] != "G") & (sums["games"] > 0)
        parts.append((who[played], sums[played]))
        for player, names in zip(who["player_id"][played], who["team"][played], strict=True):
            teams.setdefault(player, {}).update(dict.fromkeys(names.split("/")))
    who, sums = pool(parts, ["player_id"])
    on_ice = on_ice_measures(sums)
    table = pd.concat(
        [
            who[["player_id", "name"]],
            who["player_id"].map(lambda player: "/".join(teams[player])).astype("str").rename("team"),
            who["position"],
            sums["games"],
            on_ice.pop("toi_seconds"),
            sums[_COUNTS],
            (sums["plus_minus_for"] - sums["plus_minus_against"])
            .round()
            .astype("Int64")
            .rename("plus_minus"),
            sums["direct_impact"],
            per60(sums["timed_impact"], sums["toi_seconds"]).rename("direct_impact_per60"),
            on_ice,
            who[rating_columns],
            sums[credit_columns + _MORE_COUNTS],
            percent(sums["faceoffs_won"], sums["faceoffs_won"] + sums["faceoffs_lost"]).rename("faceoff_pct"),
            (sums["shifts"] / sums["games_with_shifts"].replace(0, np.nan)).rename("shifts_per_gp"),
            who[["group", "label", "short"]],
            who["toi_source"].where(sums["toi_seconds"].notna(), ""),
        ],
        axis=1,
    ).sort_values(["direct_impact", "player_id"], ascending=[False, True])
    table["rank"] = (
        table.groupby("group")["direct_impact"].rank(method="min", ascending=False).astype("Int64")
    )
    return labelled(table, library.entries(filters), model=filters.model, strength=filters.strength)
