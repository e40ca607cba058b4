"""The players table: a row for each skater, all his teams together."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from hockeytui.analysis.players.player_charts import player_charts
from hockeytui.analysis.players.salary_matching import salary_note, with_salaries
from hockeytui.analysis.players.skater_figures import credited_sums, ranked, skater_columns
from hockeytui.analysis.ratings import stored_ratings as adjusted
from hockeytui.core.columns import Columns, columns_of, pick, take
from hockeytui.core.filters import Filters
from hockeytui.core.glossary import Term
from hockeytui.core.library import Library
from hockeytui.core.measures import SummedColumns, pool_columns
from hockeytui.core.one_team import with_team_figures
from hockeytui.core.season_view import SeasonView
from hockeytui.core.seasons import labelled_columns
from hockeytui.core.selection import select_rows
from hockeytui.core.table import CHOSEN_MODEL, OF_SKATERS, Table
from hockeytui.core.team_lists import split_teams
from models.season.scope import Scope


def all_players(library: Library, filters: Filters) -> pd.DataFrame:
    """Every skater who played within the filters' scope, best direct impact first."""
    key = ("players", filters.scope)
    steps = (filters.model, "xg", "ratings")
    return library.cached(filters, key, lambda: _all_players(library, filters), steps)


def players_table(library: Library, filters: Filters) -> pd.DataFrame:
    players = with_team_figures(library, filters, all_players)
    return select_rows(library, with_salaries(players, filters), filters)


def _described(view: SeasonView) -> Columns:
    """(P,) what no filter changes."""
    parts = [view.players.assign(toi_source=view.toi_source), adjusted.player_columns(view)]
    return columns_of(pd.concat([*parts, adjusted.whole_player(view)], axis=1))


def _of_season(view: SeasonView, scope: Scope) -> SummedColumns:
    who = view.remember("described players", lambda: _described(view))
    sums = credited_sums(view, scope) | pick(who, adjusted.VALUE_COLUMNS)
    played = np.flatnonzero(np.asarray(who["position"] != "G") & (sums["games"] > 0))
    return SummedColumns(take(who, played), take(sums, played))


def _all_teams(seasons: Iterable[Columns], known: list[str]) -> dict[str, str]:
    """Each player's teams in order, such as NYI/MTL."""
    teams: dict[str, dict[str, None]] = {}
    for who in seasons:
        for player, names in zip(who["player_id"].tolist(), who["team"].tolist(), strict=True):
            teams.setdefault(player, {}).update(dict.fromkeys(split_teams(names, known)))
    return {player: "/".join(names) for player, names in teams.items()}


def _all_players(library: Library, filters: Filters) -> pd.DataFrame:
    parts = [_of_season(view, filters.scope) for view in library.views(filters)]
    who, sums = pool_columns(parts, ["player_id"])
    if len(parts) > 1:
        teams = _all_teams((part.who for part in parts), library.teams(library.entries(filters)))
        who["team"] = pd.array([teams[player] for player in who["player_id"]], dtype="str")
    columns = {
        **ranked(skater_columns(who, sums)),
        **pick(who, ["age", "shoots", *adjusted.OTHER_RATING_COLUMNS]),
        **pick(sums, adjusted.VALUE_COLUMNS),
    }
    by_id = who["player_id"].argsort()
    order = by_id[np.argsort(-sums["direct_impact"][by_id], kind="stable")]
    entries = library.entries(filters)
    return labelled_columns(take(columns, order), entries, model=filters.model, strength=filters.strength)


_TERMS = {
    "ixg": Term("ixG", ".1f", "Expected goals of the player's own unblocked attempts."),
    "finishing": Term("G-xG", "+.1f", "Finishing: goals minus expected goals. Much of it is luck."),
    "primary_assists": Term("A1", "count", "Primary assists."),
    "assist_xg": Term(
        "A xG",
        ".1f",
        "Playmaking: the expected goals of the goals assisted. Public feeds record no other passes.",
    ),
    "blocks": Term("BLK", "count", "Opponents' attempts that the player blocked."),
    "block_xg": Term(
        "BLK xG",
        ".1f",
        "Expected goals that the blocks stopped, estimated from unblocked attempts out of the same region.",
    ),
    "penalties_drawn": Term("Drawn", "count", "Penalties drawn."),
    "drawn_impact": Term(
        "Drawn val", "+.1f", "What the penalties drawn cost the opponents under this model, in goals."
    ),
    "faceoff_loss_impact": Term(
        "FOL val",
        "+.1f",
        "Minus the impact of the faceoffs lost, in goals. Direct impact counts only the wins.",
    ),
    "rank": Term("Rank", "count", "Place by direct impact among forwards, or among defence."),
}


def _warnings(library: Library, filters: Filters) -> list[str]:
    note = salary_note(all_players(library, filters), filters)
    return [note] if note else []


TABLE = Table(
    "Players",
    "A row for each skater: all teams together, or with --team the games for that team",
    players_table,
    shown=(
        "label", "team", "position", "games", "toi_seconds", "rating_net", "rating_offence", "rating_defence",
        "direct_impact", "impact_net_per60", "goals", "assists", "points", "cf_pct", "xgf_pct", "gf_pct",
        "pdo",
    ),
    needs=(CHOSEN_MODEL, "xg", "ratings"),
    filters=(*OF_SKATERS, "watched", "salaries"),
    terms=_TERMS,
    charts=player_charts,
    warnings=_warnings,
)  # fmt: skip
