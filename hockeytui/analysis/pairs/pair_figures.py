"""Every pair's figures: together, and each player's without the other."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from hockeytui.analysis.players.skater_figures import on_ice_sums
from hockeytui.analysis.ratings import stored_ratings as adjusted
from hockeytui.core.columns import Columns, columns_of, pick, take
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.measures import SummedColumns, danger_columns, group_columns, pool_columns, whole_numbers
from hockeytui.core.season_view import SeasonView
from hockeytui.core.seasons import labelled_columns
from hockeytui.core.small_samples import hardly_played
from models.season.cells import in_shared_games
from models.season.on_ice import per60
from models.season.scope import Scope
from models.season.shares import percent

_PLAYERS = ("player1", "player2")
_WITHOUT = ("toi_seconds", "impact_for", "impact_against")
# Every filter puts the rows in a new order, and codes are far quicker to move than text.
_AS_CATEGORIES = ("team", "pair", "kind", "toi_source")


class _Places(NamedTuple):
    """What is slow to find from the ids' text, and the same under every filter."""

    members: list[np.ndarray]  # two (Q,): each player's row among the players
    by_ids: np.ndarray  # (Q,) the pairs' rows in the order of their ids, which settles ties


def pair_figures(library: Library, filters: Filters) -> pd.DataFrame:
    """Every pair with time together within the filters' scope, best net impact first."""
    pair_seasons = []
    player_seasons = []
    for view in library.views(filters):
        pair_seasons.append(_pairs_of(view, filters.scope, filters.without == "shared"))
        player_seasons.append(_players_of(view, filters.scope))
    pairs = pool_columns(pair_seasons, ["team", "player1_id", "player2_id"])
    players = pool_columns(player_seasons, ["player_id"])
    if len(pair_seasons) == 1:
        places = view.remember("places of pairs", lambda: _places(pairs.who, players.who))
    else:
        places = _places(pairs.who, players.who)

    rows = _best_first(pairs.sums, places.by_ids, filters.strength)
    who = take(pairs.who, rows)
    sums = take(pairs.sums, rows)
    columns = {
        **pick(who, ["team", "player1_id", "player1", "player2_id", "player2", "pair", "kind"]),
        **group_columns(sums, who["toi_source"]),
        **pick(who, adjusted.PAIR_COLUMNS),
    }
    each_player = players.sums | pick(players.who, ["position"])
    for player, members in zip(_PLAYERS, places.members, strict=True):
        columns |= _apart(player, sums, take(each_player, members[rows]))
    columns |= danger_columns(sums)
    return labelled_columns(columns, library.entries(filters), model=filters.model, strength=filters.strength)


def _described(view: SeasonView) -> Columns:
    parts = [view.pairs.assign(toi_source=view.toi_source), adjusted.pair_columns(view)]
    return columns_of(pd.concat(parts, axis=1).astype(dict.fromkeys(_AS_CATEGORIES, "category")))


def _pairs_of(view: SeasonView, scope: Scope, shared_games: bool) -> SummedColumns:
    """Who each pair is, and all that adds up over seasons: with `shared_games`, each player's whole too."""
    on_ice = view.on_ice
    sums = view.on_ice_columns(scope, view.on_ice.pairs, view.on_ice.pair_games, kept_as="pairs")
    sums["games"] = (on_ice.pair_games @ scope.timed_team_games(view.season)).astype(int)
    sums["direct_impact"] = np.full(len(view.pairs), np.nan)
    if (impact := view.impact) is not None:
        direct = view.remember("direct impact of pairs", lambda: on_ice.pair_direct_tally(impact))
        sums["direct_impact"] = direct @ scope.situations(view.season)
    if shared_games:
        chosen = view.cells.within(view.season, scope)
        for name in _WITHOUT:
            wholes = in_shared_games(on_ice, view.cells, view.cell_ledger[name].to_numpy(), chosen)
            sums |= {f"{player}_{name}": whole for player, whole in zip(_PLAYERS, wholes, strict=True)}
    return SummedColumns(view.remember("described pairs", lambda: _described(view)), sums)


def _players_of(view: SeasonView, scope: Scope) -> SummedColumns:
    who = {name: view.players[name].array for name in ("player_id", "position")}
    scoring = view.box_score.within(scope.situations(view.season), ("goals", "assists"))
    on_ice = on_ice_sums(view, scope, with_team=False)
    return SummedColumns(who, scoring | pick(on_ice, [*_WITHOUT, "plus_minus"]))


def _places(pairs: Columns, players: Columns) -> _Places:
    names = ["player1_id", "player2_id"]
    members = [pd.Index(players["player_id"]).get_indexer(pd.Index(pairs[name])) for name in names]
    return _Places(members, pd.DataFrame(pick(pairs, names)).sort_values(names).index.to_numpy())


def _best_first(sums: Columns, by_ids: np.ndarray, strength: str) -> np.ndarray:
    """The rows of the pairs that met, by net impact and then by time."""
    rows = by_ids[sums["toi_seconds"][by_ids] > 0]
    seconds = sums["toi_seconds"][rows]
    keys = [-seconds, sums["impact_against"][rows] - sums["impact_for"][rows]]
    if strength == "sh":  # real killers are net losers, so a lucky few seconds would lead
        keys.append(hardly_played(seconds, short_handed=True))
    return rows[np.lexsort(keys)]


def _apart(player: str, together: Columns, own: Columns) -> Columns:
    """One player's figures without the other: his whole, less the pair's. `own` has his season's sums."""
    whole = {name: together.get(f"{player}_{name}", own[name]) for name in _WITHOUT}
    seconds, impact_for, impact_against = (whole[name] - together[name] for name in _WITHOUT)
    seconds = np.where(seconds > 1e-6, seconds, 0.0)
    columns = {
        "without_toi_seconds": seconds,
        "without_for": impact_for,
        "without_against": impact_against,
        "without_net": impact_for - impact_against,
        "without_net_per60": per60(impact_for - impact_against, seconds),
        "share_pct": percent(together["toi_seconds"], whole["toi_seconds"]),
        **pick(own, ["position", "goals", "assists"]),
        "plus_minus": whole_numbers(own["plus_minus"]),
    }
    return {f"{player}_{name}": values for name, values in columns.items()}
