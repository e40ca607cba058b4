"""The pairs table: a row for every two skaters who shared the ice for one team."""

import numpy as np
import pandas as pd

from hockeytui.filters import Filters
from hockeytui.queries import adjusted
from hockeytui.queries.library import Library, labelled
from hockeytui.queries.measures import TEAM_SUMS, group_measures, percent, pool
from hockeytui.queries.players import all_players
from hockeytui.queries.selection import select_rows
from hockeytui.queries.view import SeasonView
from models.on_ice import per60, sum_over
from models.scope import Scope

PLAYERS = {"player1": "first", "player2": "second"}
_WITHOUT = ("toi_seconds", "impact_for", "impact_against")


def pair_sums(view: SeasonView, scope: Scope, shared_games: bool) -> pd.DataFrame:
    """(Q,) everything that adds up over seasons; with `shared_games`, also each player's whole in those."""
    season, lineups, chosen = view.season, view.lineups, scope.sides(view.season)
    together = sum_over(lineups.pairs, lineups.by_unit(view.ledger, chosen))
    team = sum_over(lineups.pair_games, lineups.by_team_game(view.ledger, chosen)[TEAM_SUMS])
    timed_games = scope.team_games(season) & (season.games["toi_source"] != "").to_numpy()[:, None]
    columns = {
        "games": (lineups.pair_games @ timed_games.ravel()).astype(int),
        "direct_impact": np.nan if view.impact is None else lineups.pair_direct(view.impact, chosen),
    }
    for name in _WITHOUT if shared_games else ():
        wholes = lineups.in_shared_games(view.ledger[name].to_numpy(), chosen)
        columns |= {f"{player}_{name}": whole for player, whole in zip(PLAYERS, wholes, strict=True)}
    return pd.concat([together, team.add_prefix("team_")], axis=1).assign(**columns)


def all_pairs(library: Library, filters: Filters) -> pd.DataFrame:
    """Every pair with time together within the filters' scope, best net impact first."""
    key = "pairs", filters.model, filters.scope, filters.without
    return library.cached(filters, key, lambda: _all_pairs(library, filters))


def pairs_table(library: Library, filters: Filters) -> pd.DataFrame:
    return select_rows(library, all_pairs(library, filters), filters)


def _all_pairs(library: Library, filters: Filters) -> pd.DataFrame:
    parts, forecast_columns = [], []
    for view in library.views(filters):
        sums, forecasts = (
            pair_sums(view, filters.scope, filters.without == "shared"),
            adjusted.pair_columns(view),
        )
        forecast_columns = list(forecasts)
        parts.append((pd.concat([view.pairs.assign(toi_source=view.toi_source), forecasts], axis=1), sums))
    who, sums = pool(parts, ["team", "player1_id", "player2_id"])
    who, sums = who[sums["toi_seconds"] > 0], sums[sums["toi_seconds"] > 0]
    players = all_players(library, filters).set_index("player_id")
    table = pd.concat(
        [
            who[["team", "player1_id", "player1", "player2_id", "player2", "pair", "kind"]],
            group_measures(sums, who["toi_source"]),
            who[forecast_columns],
            *(
                _apart(player, sums, players.reindex(who[f"{player}_id"]).set_index(who.index))
                for player in PLAYERS
            ),
        ],
        axis=1,
    )
    order = ["impact_net", "toi_seconds", "player1_id", "player2_id"]
    table = table.sort_values(order, ascending=[False, False, True, True])
    return labelled(table, library.entries(filters), model=filters.model, strength=filters.strength)


def _apart(player: str, together: pd.DataFrame, own: pd.DataFrame) -> pd.DataFrame:
    """One player's figures without the other: his whole, less the pair's. `own` is his row of `players`."""
    whole = {name: together.get(f"{player}_{name}", own[name]) for name in _WITHOUT}
    seconds, impact_for, impact_against = (whole[name] - together[name] for name in _WITHOUT)
    seconds = seconds.where(seconds > 1e-6, 0.0)
    columns = {
        "without_toi_seconds": seconds,
        "without_for": impact_for,
        "without_against": impact_against,
        "without_net": impact_for - impact_against,
        "without_net_per60": per60(impact_for - impact_against, seconds),
        "share_pct": percent(together["toi_seconds"], whole["toi_seconds"]),
    }
    columns |= {name: own[name] for name in ("position", "goals", "assists", "plus_minus")}
    return pd.DataFrame(columns).add_prefix(f"{player}_")
