"""The pairs table: a row for every two skaters who shared the ice for one team."""

import numpy as np
import pandas as pd

from hockeytui.analysis.games.data_gaps import NO_ICE_TIME
from hockeytui.analysis.pairs.pair_charts import pair_charts
from hockeytui.analysis.players.skater_figures import player_sums
from hockeytui.analysis.ratings import stored_ratings as adjusted
from hockeytui.core.filters import Filters
from hockeytui.core.glossary import Term
from hockeytui.core.library import Library
from hockeytui.core.measures import Summed, group_measures, pool
from hockeytui.core.one_team import with_team_figures
from hockeytui.core.season_view import SeasonView
from hockeytui.core.seasons import labelled
from hockeytui.core.selection import select_rows
from hockeytui.core.table import CHOSEN_MODEL, OF_SKATERS, Table
from models.season.on_ice import per60
from models.season.scope import Scope
from models.season.shares import percent

_PLAYERS = ("player1", "player2")
_SCORING = ("goals", "assists", "plus_minus")
_WITHOUT = ("toi_seconds", "impact_for", "impact_against")
_FEW_SECONDS = 300


def all_pairs(library: Library, filters: Filters) -> pd.DataFrame:
    """Every pair with time together within the filters' scope, best net impact first."""
    key = ("pairs", filters.scope, filters.without)
    steps = (filters.model, "xg", "ratings")
    return library.cached(filters, key, lambda: _all_pairs(library, filters), steps)


def league_pairs(library: Library, filters: Filters) -> pd.DataFrame:
    """`all_pairs`, where the chosen team's players are apart only in their games for that team."""
    return with_team_figures(library, filters, all_pairs)


def pairs_table(library: Library, filters: Filters) -> pd.DataFrame:
    return select_rows(library, league_pairs(library, filters), filters)


def _of_season(view: SeasonView, scope: Scope, shared_games: bool) -> Summed:
    """Who each pair is, and all that adds up over seasons: with `shared_games`, each player's whole too."""
    on_ice = view.on_ice
    chosen = scope.sides(view.season)
    columns = {
        "games": (on_ice.pair_games @ scope.timed_team_games(view.season)).astype(int),
        "direct_impact": np.nan if view.impact is None else on_ice.pair_direct(view.impact, chosen),
    }
    if shared_games:
        for name in _WITHOUT:
            wholes = on_ice.in_shared_games(view.ledger[name].to_numpy(), chosen)
            columns |= {f"{player}_{name}": whole for player, whole in zip(_PLAYERS, wholes, strict=True)}
    who = pd.concat([view.pairs.assign(toi_source=view.toi_source), adjusted.pair_columns(view)], axis=1)
    return Summed(who, view.on_ice_sums(scope, on_ice.pairs, on_ice.pair_games).assign(**columns))


def _all_pairs(library: Library, filters: Filters) -> pd.DataFrame:
    parts = []
    player_parts = []
    for view in library.views(filters):
        parts.append(_of_season(view, filters.scope, filters.without == "shared"))
        own = player_sums(view, filters.scope)[[*_WITHOUT, *_SCORING]]
        player_parts.append(Summed(view.players[["player_id", "position"]], own))
    who, sums = pool(parts, ["team", "player1_id", "player2_id"])
    met = sums["toi_seconds"] > 0
    who = who[met]
    sums = sums[met]
    players = pd.concat(pool(player_parts, ["player_id"]), axis=1).set_index("player_id")
    table = pd.concat(
        [
            who[["team", "player1_id", "player1", "player2_id", "player2", "pair", "kind"]],
            group_measures(sums, who["toi_source"]),
            who[adjusted.PAIR_COLUMNS],
            *(
                _apart(player, sums, players.reindex(who[f"{player}_id"]).set_index(who.index))
                for player in _PLAYERS
            ),
        ],
        axis=1,
    )
    order = ["impact_net", "toi_seconds", "player1_id", "player2_id"]
    table = table.sort_values(order, ascending=[False, False, True, True])
    if filters.strength == "sh":  # real killers are net losers, so a lucky few seconds would lead
        table = table.sort_values("toi_seconds", key=lambda seconds: seconds < _FEW_SECONDS, kind="stable")
    return labelled(table, library.entries(filters), model=filters.model, strength=filters.strength)


def _apart(player: str, together: pd.DataFrame, own: pd.DataFrame) -> pd.DataFrame:
    """One player's figures without the other: his whole, less the pair's. `own` has his season's sums."""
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
    columns |= {name: own[name] for name in ("position", *_SCORING)}
    return pd.DataFrame(columns).add_prefix(f"{player}_")


_TERMS = {
    "pair": Term("Pair", "text", "Two skaters on one team."),
    "playerN_without_toi_seconds": Term(
        "TOI apart", "minutes", "That player's time without the other: minutes on screen, seconds in exports."
    ),
    "playerN_without_for": Term(
        "For apart", "+.1f", "Impact for, in goals, with that player on the ice and not the other."
    ),
    "playerN_without_against": Term(
        "Against apart", "+.1f", "Impact against, in goals, with that player on the ice and not the other."
    ),
    "playerN_without_net": Term(
        "Net apart", "+.1f", "Net impact, in goals, with that player on the ice and not the other."
    ),
    "playerN_without_net_per60": Term(
        "Apart/60", "+.2f", "That player's net impact without the other, in goals per 60 minutes."
    ),
    "playerN_share_pct": Term(
        "Share%", ".0f", "Percent of that player's time that was spent with the other."
    ),
}


def _warnings(library: Library, filters: Filters) -> list[str]:
    entries = library.entries(filters, with_plays=False)
    return [] if any(entry.games_with_ice_time for entry in entries) else [NO_ICE_TIME]


TABLE = Table(
    "Pairs",
    "A row for every two skaters who shared the ice for one team",
    pairs_table,
    shown=(
        "player1", "player2", "team", "kind", "toi_seconds", "impact_net", "impact_net_per60",
        "projected_net_per60", "chemistry", "cf_pct", "xgf_pct", "gf_pct",
    ),
    needs=(CHOSEN_MODEL, "xg", "ratings"),
    filters=(*OF_SKATERS, "min_share", "without", "watched"),
    terms=_TERMS,
    charts=pair_charts,
    warnings=_warnings,
)  # fmt: skip
