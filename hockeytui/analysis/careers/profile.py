"""One skater: where he stands in his position, who plays with him, and his totals by season."""

from contextlib import suppress
from dataclasses import replace

import pandas as pd

from hockeytui.analysis.careers.career import in_season, rated_season
from hockeytui.analysis.common.scope_words import AT_STRENGTH
from hockeytui.analysis.pairs.pairs_table import all_pairs
from hockeytui.analysis.players.players_table import all_players, player_row
from hockeytui.analysis.players.standing import Standing, percentiles
from hockeytui.analysis.ratings.partners_table import best_partners
from hockeytui.core.errors import QueryError
from hockeytui.core.filters import Filters
from hockeytui.core.glossary import term
from hockeytui.core.library import Library
from hockeytui.core.seasons import labelled
from hockeytui.core.small_samples import regulars
from models.season.on_ice import per60

_RESULTS = ("direct_impact", "impact_net_per60", "cf_pct", "xgf_pct", "points")
# A rating is ranked beside the results of its own strength only.
_RANKED = {
    "5v5": ("rating_net", "rating_offence", "rating_defence", *_RESULTS),
    "pp": ("rating_pp", "direct_impact", "impact_net_per60", "ixg", "goals", "points"),
    "sh": ("rating_pk", "direct_impact", "impact_net_per60", "blocks"),
    "ev": _RESULTS,
    "all": ("value_goals", *_RESULTS),
}
_LIFTS = [f"lift_{way}{bound}" for way in ("given", "received") for bound in ("", "_low", "_high")]


def skater_standing(library: Library, filters: Filters, player_id: str) -> Standing:
    """At the filters' strength, among those in his position who play regularly at it."""
    own = player_row(library, filters, player_id)
    players = all_players(library, filters)
    is_timed = pd.notna(own["toi_seconds"])
    work = players["toi_seconds" if is_timed else "games"].where(players["group"] == own["group"])
    peers = players.filter(_RANKED[filters.strength])[regulars(work)]
    strength = AT_STRENGTH[filters.strength]
    if is_timed:
        strength += f" ({term('toi_seconds').show(own['toi_seconds'])} min)"
    caption = f"Percentiles {strength} among regular {own['group'] or 'skaters'}"
    if own.name not in peers.index:
        caption = f"Figures {strength}, too little play to be ranked"
    return Standing(percentiles(own, peers, _RANKED[filters.strength]), caption)


def teammates(library: Library, filters: Filters, player_id: str) -> pd.DataFrame:
    """His pairs, most time first, with him as player 1, and the adjusted lift each way at 5v5."""
    pairs = all_pairs(library, filters)
    other_player = str.maketrans("12", "21")
    swap = {name: name.translate(other_player) for name in pairs.columns if name.startswith("player")}
    table = pd.concat(
        [
            pairs[pairs["player1_id"] == player_id].copy(),  # a copy has few blocks, and so joins quickly
            pairs[pairs["player2_id"] == player_id].copy().rename(columns=swap),
        ]
    )
    table = table.assign(
        partner=table["player2"], observed_lift=table["impact_net_per60"] - table["player2_without_net_per60"]
    )
    table = table.join(_lifts(library, filters, player_id), on="player2_id")
    return table.sort_values("toi_seconds", ascending=False, kind="stable", ignore_index=True)


def _lifts(library: Library, filters: Filters, player_id: str) -> pd.DataFrame:
    """By partner's id. They are figures of 5v5, and so have no place beside those of special teams."""
    if filters.strength in ("5v5", "ev", "all"):
        with suppress(QueryError):  # there may be no ratings
            entry = rated_season(library, filters, player_id).view.entry
            season = replace(in_season(filters, entry), kind="all", min_toi=0.0)
            return best_partners(library, season, player_id, league_wide=True).set_index("partner_id")[_LIFTS]
    return pd.DataFrame(index=pd.Index([], dtype="str"), columns=_LIFTS, dtype=float)


def season_totals(library: Library, filters: Filters, player_id: str) -> pd.DataFrame:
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
