"""Loads a season's games as the frames that the models work on (see `models.season.Season`)."""

from collections.abc import Iterator
from itertools import chain

import numpy as np
import pandas as pd
from sqlite_utils import Database

from store.database import reading
from store.game import MAX_PLAYERS, UNKNOWN

Frames = dict[str, pd.DataFrame]
_PLAYER_COLUMNS = ("player", "other", "assist1", "assist2", "goalie")
_EVENT_TYPES = {
    "period": "i1", "second": "f4", "type": "O", "home": "i1", **dict.fromkeys(_PLAYER_COLUMNS, "i1"),
    "x": "f4", "y": "f4", "detail": "O", "minutes": "i1", "home_lead": "i1", "home_skaters": "i1",
    "away_skaters": "i1", "home_goalie": "?", "away_goalie": "?", "penalty_shot": "?", "goal_strength": "O",
    "stint": "i4",
}  # fmt: skip
_STINT_TYPES = {
    "period": "i1", "start": "f4", "seconds": "f4", "on_ice": "i8", "home_goalie": "?", "away_goalie": "?",
    "home_lead": "i1",
}  # fmt: skip
_APPEARANCE_TYPES = {
    "slot": "i1", "player_id": "O", "name": "O", "home": "?", "position": "O", "number": "f4", "shoots": "O",
    "shifts": "f4",
}  # fmt: skip
_GAMES_PER_CHUNK = 100


def load_season_frames(db: Database, season_id: int) -> tuple[str, Frames]:
    """The season's revision and frames. Games without plays are left out; the rest are in date order."""
    with reading(db):
        [revision] = db.execute("SELECT revision FROM seasons WHERE id = ?", [season_id]).fetchone()
        rows = db.execute(
            """SELECT id, game_id, coalesce(date, ''), home, away, toi_source FROM games
               WHERE season = ? AND events > 0 ORDER BY date, length(game_id), game_id""",
            [season_id],
        ).fetchall()
        games = pd.DataFrame(rows, columns=["id", "game_id", "date", "home", "away", "toi_source"])
        ids = games.pop("id").tolist()
        appearances = _load(db, "appearances", _APPEARANCE_TYPES, ids)
        events = _load(db, "events", _EVENT_TYPES, ids)
        stints = _load(db, "stints", _STINT_TYPES, ids)

    appearances["player"] = appearances["player_id"].cat.codes.astype("i4")
    # The last column stays UNKNOWN, and so answers for the slot UNKNOWN.
    player_in_slot = np.full((len(games), MAX_PLAYERS + 1), UNKNOWN, "i4")
    player_in_slot[appearances["game"], appearances["slot"]] = appearances["player"]
    for column in _PLAYER_COLUMNS:
        events[column] = player_in_slot[events["game"], events[column]]
    first_stint = np.searchsorted(stints["game"], np.arange(len(games))).astype("i4")
    events["stint"] = np.where(events["stint"] < 0, UNKNOWN, events["stint"] + first_stint[events["game"]])
    players = _players(appearances)
    units = _add_units(stints, games, appearances, player_in_slot)
    appearances = appearances[["game", "player", "home", "shifts"]]
    frames = {"games": games, "players": players, "appearances": appearances, "events": events}
    return revision, frames | {"stints": stints} | units


def _load(db: Database, table: str, types: dict[str, str], games: list[int]) -> pd.DataFrame:
    """A table's rows, with `game` as a position in `games`. Text becomes categories, a chunk at a time."""
    dtype = np.dtype([("game", "i4"), *types.items()])
    query = f"SELECT ?, {', '.join(types)} FROM {table} WHERE game = ?"

    def chunks() -> Iterator[dict[str, object]]:
        for start in range(0, max(len(games), 1), _GAMES_PER_CHUNK):
            numbered = enumerate(games[start : start + _GAMES_PER_CHUNK], start)
            rows = np.fromiter(chain.from_iterable(db.conn.execute(query, pair) for pair in numbered), dtype)
            yield {name: _column(rows[name]) for name in dtype.names or ()}

    parts = list(chunks())
    return pd.DataFrame({name: _join([part[name] for part in parts]) for name in parts[0]}, copy=False)


def _column(values: np.ndarray) -> np.ndarray | pd.Categorical:
    if values.dtype != object:
        return values.copy()
    codes, categories = pd.factorize(values)
    return pd.Categorical.from_codes(codes, pd.Index(categories, dtype="str"))


def _join(parts: list) -> np.ndarray | pd.Categorical:
    if isinstance(parts[0], pd.Categorical):
        return pd.api.types.union_categoricals(parts, sort_categories=True)
    return np.concatenate(parts)


def _players(appearances: pd.DataFrame) -> pd.DataFrame:
    """Names and numbers change, so take the latest; positions too, so take the most frequent."""
    ids = appearances["player_id"].cat.categories
    players = pd.DataFrame({"player_id": ids})
    for column in ("name", "shoots"):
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
