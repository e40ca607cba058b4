"""One player: where he stands in his position, who plays with him, and his seasons."""

import pandas as pd

from hockeytui.analysis.pairs.pairs_table import all_pairs
from hockeytui.analysis.players.players_table import all_players
from hockeytui.core.errors import QueryError
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.seasons import labelled
from models.season.on_ice import per60
from models.season.shares import percentile_rank

PERCENTILE_MEASURES = (
    "rating_net", "rating_offence", "rating_defence", "direct_impact", "impact_net_per60", "cf_pct",
    "xgf_pct", "points",
)  # fmt: skip
# Rates of players who hardly played are noise, and would fill both ends of the scale.
_REGULAR_SHARE_OF_GAMES = 0.25


def player_row(library: Library, filters: Filters, player_id: str) -> pd.Series:
    players = all_players(library, filters)
    found = players[players["player_id"] == player_id]
    if found.empty:
        raise QueryError(
            "This player has no games under these filters. Widen them, or choose another season."
        )
    return found.iloc[0]


def percentiles(library: Library, filters: Filters, player_id: str) -> pd.DataFrame:
    """His value on each known measure, and the percent of regulars in his position who are below it."""
    players = all_players(library, filters)
    own = player_row(library, filters, player_id)
    regular = players["games"] >= _REGULAR_SHARE_OF_GAMES * players["games"].max()
    peers = players[(players["group"] == own["group"]) & (regular | (players["player_id"] == player_id))]
    rows = []
    for measure in PERCENTILE_MEASURES:
        if pd.notna(own.get(measure)):
            values = peers[measure].dropna()
            rows.append(
                (measure, own[measure], percentile_rank(own[measure], values.to_numpy(float)), len(values))
            )
    return pd.DataFrame(rows, columns=["measure", "value", "percentile", "peers"])


def teammates(library: Library, filters: Filters, player_id: str) -> pd.DataFrame:
    """His pairs, most time first, with him as player 1."""
    pairs = all_pairs(library, filters)
    other_player = str.maketrans("12", "21")
    swap = {name: name.translate(other_player) for name in pairs.columns if name.startswith("player")}
    table = pd.concat(
        [
            pairs[pairs["player1_id"] == player_id],
            pairs[pairs["player2_id"] == player_id].rename(columns=swap),
        ]
    )
    table = table.assign(
        partner=table["player2"], observed_lift=table["impact_net_per60"] - table["player2_without_net_per60"]
    )
    return table.sort_values("toi_seconds", ascending=False, kind="stable", ignore_index=True)


def career(library: Library, filters: Filters, player_id: str) -> pd.DataFrame:
    """His totals in each season of the league to which the model has been fitted."""
    league = library.entries(filters)[-1].key.league
    parts = []
    for entry in library.seasons():
        fit, current = library.fits(entry).get(filters.model, (None, False))
        totals = library.frame(fit, "players") if fit and entry.key.league == league else None
        if totals is not None:
            own = totals[(totals["player_id"] == player_id) & (totals["strength"] == filters.strength)]
            parts.append(labelled(own.assign(current=current), [entry], model=filters.model))
    if not parts:
        return pd.DataFrame()
    table = pd.concat(parts, ignore_index=True).astype(
        dict.fromkeys(("toi_seconds", "impact_for", "impact_against"), float)
    )
    net = table["impact_for"] - table["impact_against"]
    return table.assign(impact_net=net, impact_net_per60=per60(net, table["toi_seconds"]))
