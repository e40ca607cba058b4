"""The filters that choose among a table's rows, without changing any figure."""

import numpy as np
import pandas as pd

from hockeytui.core.errors import QueryError
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.names import matching_players, search_rows
from hockeytui.core.nhl_teams import with_full_name
from hockeytui.core.team_lists import split_teams, teams_with_a_slash
from hockeytui.core.text import fold
from store.db.preferences import load_preferences

_SEARCHED = (
    "label", "name", "player1", "player2", "player3", "player4", "player5", "team", "home", "away", "game_id",
    "reason", "type", "player", "other", "assist1", "assist2", "goalie", "receiver", "passer", "date",
    "result", "play", "surnames",
)  # fmt: skip


def select_rows(library: Library, frame: pd.DataFrame, filters: Filters) -> pd.DataFrame:
    chosen = chosen_rows(library, frame, filters)
    return frame if chosen.all() else frame[chosen].reset_index(drop=True)


def chosen_rows(library: Library, frame: pd.DataFrame, filters: Filters) -> np.ndarray:
    """Whether each row passes the ROW_FILTERS and the watch list, as far as the columns allow."""
    chosen = np.ones(len(frame), bool)
    ids = _id_columns(frame)
    if filters.team and len(frame):
        chosen &= _on_team(frame, filters.team, teams_with_a_slash(library, filters))
    if filters.player and ids and len(frame):
        chosen &= frame[ids].isin(_player_ids(frame, ids, filters.player)).any(axis=1).to_numpy()
    if filters.search:
        chosen &= search_rows(frame, filters.search, [column for column in _SEARCHED if column in frame])
    kind = next((column for column in ("kind", "group") if column in frame), None)
    if kind and filters.kind != "all" and (kind, filters.kind) != ("group", "mixed"):
        chosen &= (frame[kind] == filters.kind).to_numpy()
    if filters.min_toi and "toi_seconds" in frame:
        chosen &= (frame["toi_seconds"] >= 60 * filters.min_toi).to_numpy()
    if filters.min_share and "player1_share_pct" in frame:
        larger_share = frame[["player1_share_pct", "player2_share_pct"]].max(axis=1)
        chosen &= (larger_share >= filters.min_share).to_numpy()
    if filters.watched and ids and len(frame):
        with library.open() as db:
            watched = load_preferences(db).get("watched", [])
        chosen &= watched_rows(frame, watched)
    return chosen


def watched_rows(frame: pd.DataFrame, watched: list[list[str]]) -> np.ndarray:
    """`watched` holds [league, id] for a player and [league, id, id] for a pair."""
    ids = [column for column in (*_id_columns(frame), "partner_id") if column in frame]
    chosen = np.zeros(len(frame), bool)
    for league, *players in watched if "league" in frame else []:
        if len(players) == len(ids):
            chosen |= ((frame["league"] == league) & frame[ids].isin(players).all(axis=1)).to_numpy()
    return chosen


def resolve_team(text: str, teams: list[str]) -> str:
    """The team with this code or name, or the only one whose name holds it."""
    exact = [team for team in teams if fold(team) == fold(text)]
    found = exact or [team for team in teams if fold(text) in fold(team)]
    found = found or [team for team in teams if fold(text) in fold(with_full_name(team))]
    if len(found) != 1:
        raise QueryError(f"{text!r} is not one team. Choose from {', '.join(found or teams)}.")
    return found[0]


def _id_columns(frame: pd.DataFrame) -> list[str]:
    return [
        column for column in frame.columns.tolist() if column.startswith("player") and column.endswith("_id")
    ]


def _on_team(frame: pd.DataFrame, text: str, with_a_slash: frozenset[str]) -> np.ndarray:
    columns = ["team"] if "team" in frame else [column for column in ("home", "away") if column in frame]
    if not columns:
        return np.ones(len(frame), bool)
    # A traded player's cell lists all his teams.
    written = {cell for column in columns for cell in frame[column].dropna().unique() if cell}
    cells = {cell: split_teams(cell, with_a_slash) for cell in written}
    team = resolve_team(text, sorted({team for teams in cells.values() for team in teams}))
    return (
        frame[columns].isin([cell for cell, teams in cells.items() if team in teams]).any(axis=1).to_numpy()
    )


def _player_ids(frame: pd.DataFrame, ids: list[str], text: str) -> list[str]:
    parts = []
    for id_column in ids:
        candidates = (id_column.removesuffix("_id"), "label", "name")
        name_column = next((column for column in candidates if column in frame), id_column)
        parts.append(pd.DataFrame({"player_id": frame[id_column], "label": frame[name_column]}))
    found = matching_players(pd.concat(parts).dropna().drop_duplicates("player_id"), text)
    if found.empty:
        raise QueryError(f"No player matches {text!r}. Check the spelling and the season.")
    return found["player_id"].tolist()
