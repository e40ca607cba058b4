"""The filters that choose among a table's rows, without changing any figure."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from hockeytui.core.errors import QueryError
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.names import matching_players, resolve_team, search_rows, split_teams
from store.db.preferences import WatchList, load_watch_list

_SEARCHED = (
    "label", "name", "player1", "player2", "player3", "player4", "player5", "team", "home", "away", "game_id",
    "reason", "type", "player", "other", "assist1", "assist2", "goalie", "receiver", "passer", "date",
    "result", "play", "surnames",
)  # fmt: skip


class Everyone(NamedTuple):
    """Who is in the chosen seasons. A name is looked up here, and never among the rows that remain."""

    teams: list[str]
    players: pd.DataFrame  # player_id and label
    watched: WatchList


def everyone_in(library: Library, filters: Filters) -> Everyone:
    entries = library.entries(filters, with_plays=False)
    dressed = [(one.player_id, one.name) for entry in entries for one in library.dressed(entry)]
    players = pd.DataFrame(dressed, columns=["player_id", "label"], dtype="str").drop_duplicates()
    with library.open() as db:
        return Everyone(library.teams(entries), players, load_watch_list(db))


def select_rows(library: Library, frame: pd.DataFrame, filters: Filters) -> pd.DataFrame:
    chosen = chosen_rows(everyone_in(library, filters), frame, filters)
    return frame if chosen.all() else frame[chosen].reset_index(drop=True)


def chosen_rows(everyone: Everyone, frame: pd.DataFrame, filters: Filters) -> np.ndarray:
    """Whether each row passes the ROW_FILTERS and the watch list, as far as the columns allow."""
    chosen = np.ones(len(frame), bool)
    ids = _id_columns(frame)
    if filters.team:
        chosen &= _on_team(frame, resolve_team(filters.team, everyone.teams), everyone.teams)
    if filters.player and ids:
        chosen &= frame[ids].isin(_player_ids(everyone, frame, filters.player)).any(axis=1).to_numpy()
    if filters.search:
        columns = [column for column in _SEARCHED if column in frame]
        chosen &= search_rows(
            frame, filters.search, columns, everyone.teams, everyone.players["label"].tolist()
        )
    kind = next((column for column in ("kind", "group") if column in frame), None)
    if kind and filters.kind != "all" and (kind, filters.kind) != ("group", "mixed"):
        chosen &= (frame[kind] == filters.kind).to_numpy()
    if filters.min_toi and "toi_seconds" in frame:
        chosen &= (frame["toi_seconds"] >= 60 * filters.min_toi).to_numpy()
    if filters.min_share and "player1_share_pct" in frame:
        larger_share = frame[["player1_share_pct", "player2_share_pct"]].max(axis=1)
        chosen &= (larger_share >= filters.min_share).to_numpy()
    if filters.watched and ids and len(frame):
        chosen &= watched_rows(frame, everyone.watched)
    return chosen


def watched_rows(frame: pd.DataFrame, watched: WatchList) -> np.ndarray:
    ids = [column for column in (*_id_columns(frame), "partner_id") if column in frame]
    chosen = np.zeros(len(frame), bool)
    for league, *players in watched if "league" in frame else []:
        if len(players) == len(ids):
            chosen |= ((frame["league"] == league) & frame[ids].isin(players).all(axis=1)).to_numpy()
    return chosen


def _id_columns(frame: pd.DataFrame) -> list[str]:
    return [
        column for column in frame.columns.tolist() if column.startswith("player") and column.endswith("_id")
    ]


def _on_team(frame: pd.DataFrame, team: str, teams: list[str]) -> np.ndarray:
    columns = ["team"] if "team" in frame else [column for column in ("home", "away") if column in frame]
    if not columns:
        return np.ones(len(frame), bool)
    # A traded player's cell lists all of the teams.
    written = {cell for column in columns for cell in frame[column].dropna().unique() if cell}
    cells = [cell for cell in written if team in split_teams(cell, teams)]
    return frame[columns].isin(cells).any(axis=1).to_numpy()


def _player_ids(everyone: Everyone, frame: pd.DataFrame, text: str) -> list[str]:
    """The table's own labels count too, since they tell namesakes apart."""
    parts = [everyone.players]
    for id_column in _id_columns(frame):
        candidates = (id_column.removesuffix("_id"), "label", "name")
        name_column = next((column for column in candidates if column in frame), id_column)
        parts.append(pd.DataFrame({"player_id": frame[id_column], "label": frame[name_column]}))
    found = matching_players(pd.concat(parts).dropna().drop_duplicates(), text)
    if found.empty:
        raise QueryError(f"No player matches {text!r}. Check the spelling and the season.")
    return found["player_id"].tolist()
