"""Loads a season's games as the frames that the models work on (see `models.season.Season`)."""

import zlib
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from sqlite_utils import Database

from store.db.columns import COLUMN_TYPES, PLAYER_COLUMNS, TEXT, unpack_columns
from store.db.connection import reading
from store.db.integrity import damage
from store.db.people import Biography, load_people
from store.db.played_positions import played_positions
from store.game import MAX_PLAYERS, UNKNOWN

Frames = dict[str, pd.DataFrame]
_APPEARANCE_TYPES = {
    "game": "i4", "slot": "i1", "player_id": "category", "name": "str", "home": "?", "position": "str",
    "number": "f4", "shoots": "str", "shifts": "f4", "birth_date": "str", "starter": "?",
}  # fmt: skip
_LATER_COLUMNS: dict[str, dict[str, Any]] = {
    "games": {"winner": "", "decided_in": ""},
    "players": {"birth_date": ""},
    "appearances": {"starter": False},
    "events": {
        "receiver": UNKNOWN,
        "target_x": np.nan,
        "target_y": np.nan,
        "completed": UNKNOWN,
        "no_shot": False,
    },
}


def load_season_frames(db: Database, season_id: int) -> tuple[str, Frames]:
    """The season's revision and frames. Games without plays are left out; the rest are in date order."""
    with reading(db):
        [revision] = db.execute("SELECT revision FROM seasons WHERE id = ?", [season_id]).fetchone()
        rows = db.execute(
            """SELECT id, game_id, coalesce(date, ''), home, away, toi_source, winner, decided_in FROM games
               WHERE season = ? AND events > 0 ORDER BY date, length(game_id), game_id""",
            [season_id],
        ).fetchall()
        columns = ["id", "game_id", "date", "home", "away", "toi_source", "winner", "decided_in"]
        games = pd.DataFrame(rows, columns=columns)
        ids = games.pop("id").tolist()
        appearances, packed = _appearances(db, ids), [_packed_columns(db, game) for game in ids]
    events, stints = (_join([game[table] for game in packed], COLUMN_TYPES[table]) for table in COLUMN_TYPES)

    appearances["player"] = appearances["player_id"].cat.codes.astype("i4")
    # The last column stays UNKNOWN, and so answers for the slot UNKNOWN.
    player_in_slot = np.full((len(games), MAX_PLAYERS + 1), UNKNOWN, "i4")
    player_in_slot[appearances["game"], appearances["slot"]] = appearances["player"]
    for column in PLAYER_COLUMNS:
        events[column] = player_in_slot[events["game"], events[column]]
    first_stint = np.searchsorted(stints["game"], np.arange(len(games))).astype("i4")
    events["stint"] = np.where(events["stint"] < 0, UNKNOWN, events["stint"] + first_stint[events["game"]])
    players = _players(appearances)
    units = _add_units(stints, games, appearances, player_in_slot)
    players["position"] = played_positions(players["position"], stints, units["unit_players"])
    appearances = appearances[["game", "player", "home", "shifts", "starter"]]
    frames = {"games": games, "players": players, "appearances": appearances, "events": events}
    return revision, frames | {"stints": stints} | units


def _appearances(db: Database, games: list[int]) -> pd.DataFrame:
    """With `game` as a position in `games`."""
    query = f"SELECT ?, {', '.join(list(_APPEARANCE_TYPES)[1:])} FROM appearances WHERE game = ?"
    rows = [row for numbered in enumerate(games) for row in db.conn.execute(query, numbered)]
    return pd.DataFrame(rows, columns=list(_APPEARANCE_TYPES)).astype(_APPEARANCE_TYPES)


def _packed_columns(db: Database, game: int) -> dict[str, dict[str, Any]]:
    try:
        return unpack_columns(
            db.execute("SELECT data FROM game_columns WHERE game = ?", [game]).fetchone()[0]
        )
    except (zlib.error, TypeError) as error:
        raise damage(str(error)) from error


def _join(games: list[dict[str, Any]], types: dict[str, str]) -> pd.DataFrame:
    """One table's packed columns, game after game."""
    rows = [len(game["period"]) for game in games]  # a byte each
    columns = {"game": np.repeat(np.arange(len(games), dtype="i4"), rows)}
    for name, code in types.items():
        parts = [game[name] for game in games]
        columns[name] = _categories(parts) if code == TEXT else np.frombuffer(b"".join(parts), f"<{code}")
    return pd.DataFrame(columns, copy=False)


def _categories(parts: list[tuple[list[str], bytes]]) -> pd.Categorical:
    categories = sorted({word for words, _ in parts for word in words})
    number = {word: index for index, word in enumerate(categories)}
    codes = [
        np.array([number[word] for word in words], "i4")[np.frombuffer(data, "<i4")] for words, data in parts
    ]
    return pd.Categorical.from_codes(
        np.concatenate([np.zeros(0, "i4"), *codes]), pd.Index(categories, dtype="str")
    )


def _players(appearances: pd.DataFrame) -> pd.DataFrame:
    """Names and numbers change, so take the latest; positions too, so take the most frequent."""
    ids = appearances["player_id"].cat.categories.astype("str")
    players = pd.DataFrame({"player_id": ids})
    for column in ("name", "shoots", "birth_date"):
        known = appearances[appearances[column] != ""].drop_duplicates("player", keep="last")
        players[column] = known.set_index("player")[column].astype("str").reindex(players.index).fillna("")
    placed = appearances[appearances["position"] != ""]
    counts = placed.groupby(["player", "position"], observed=True).size().sort_values(kind="stable")
    usual = counts.reset_index().drop_duplicates("player", keep="last").set_index("player")["position"]
    players["position"] = usual.astype("str").reindex(players.index).fillna("")
    players["number"] = appearances.groupby("player")["number"].last()
    players["name"] = players["name"].where(players["name"] != "", "Player " + players["player_id"])
    return players


def _add_units(
    stints: pd.DataFrame, games: pd.DataFrame, appearances: pd.DataFrame, player_in_slot: np.ndarray
) -> Frames:
    """Replace each stint's bit mask by two units: distinct sets of one team's skaters."""
    game, on_ice = stints["game"].to_numpy(), stints.pop("on_ice").to_numpy()
    skaters = appearances[appearances["position"] != "G"]
    side_masks = np.zeros((2, len(games)), "i8")
    away = (~skaters["home"]).to_numpy("i1")
    np.bitwise_or.at(side_masks, (away, skaters["game"]), 1 << skaters["slot"].to_numpy("i8"))
    masks = (on_ice & side_masks[:, game]).ravel()
    team_codes, teams = pd.factorize(pd.concat([games["home"], games["away"]]), sort=True)
    team, game = team_codes.reshape(2, -1)[:, game].ravel(), np.tile(game, 2)

    # A sum of random 64-bit tags identifies a set without sorting its members.
    random = np.random.default_rng(0)
    team_tags = random.integers(0, 2**64, len(teams), "u8")
    player_tags = random.integers(0, 2**64, player_in_slot.max(initial=0) + 1, "u8")
    tags = team_tags[team]
    for rows, slots in _set_bits(masks):
        tags[rows] += player_tags[player_in_slot[game[rows], slots]]
    unit, _ = pd.factorize(tags)
    first = pd.Series(unit).drop_duplicates().index.to_numpy()
    stints["home_unit"], stints["away_unit"] = unit.astype("i4").reshape(2, -1)

    members = [(rows, player_in_slot[game[first[rows]], slots]) for rows, slots in _set_bits(masks[first])]
    pairs = np.concatenate([np.empty((2, 0), "i4"), *map(np.stack, members)], axis=1).astype("i4")
    pairs = pairs[:, np.lexsort(pairs[::-1])]
    return {
        "units": pd.DataFrame({"team": pd.Categorical.from_codes(team[first], teams)}),
        "unit_players": pd.DataFrame({"unit": pairs[0], "player": pairs[1]}),
    }


def _set_bits(masks: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Rows and the position of their lowest bit, again and again until no bit is left."""
    rows = np.flatnonzero(masks)
    left = masks[rows]
    while len(rows):
        lowest = left & -left
        yield rows, np.bitwise_count(lowest - 1)
        left = left ^ lowest
        rows, left = rows[left != 0], left[left != 0]


def with_people(db: Database, league: str, frames: Frames) -> Frames:
    """With the birth dates and hands that the games lack, where a roster or a lookup gave them."""
    people = pd.DataFrame(load_people(db, league), columns=list(Biography._fields)).set_index("player_id")
    players = frames["players"].copy()
    for column in people:
        elsewhere = players["player_id"].map(people[column]).astype("str").fillna("")
        players[column] = players[column].where(players[column] != "", elsewhere)
    return frames | {"players": players}


def with_later_columns(frames: Frames) -> Frames:
    """A snapshot from an earlier release, with what it lacks as unknown."""
    completed = dict(frames)
    for name in frames.keys() & _LATER_COLUMNS:
        lacking = {
            column: value for column, value in _LATER_COLUMNS[name].items() if column not in frames[name]
        }
        completed[name] = frames[name].assign(**lacking) if lacking else frames[name]
    return completed
