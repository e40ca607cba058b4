"""Loads a season's games as the frames that the models work on (see `models.season.Season`)."""

import json
from collections.abc import Iterator
from typing import Any

import msgspec
import numpy as np
import pandas as pd
from msgspec import NODEFAULT
from sqlite_utils import Database

from store.db.codec import GameColumns, decode_game
from store.db.connection import reading
from store.db.frame_blobs import join_games
from store.db.integrity import damage
from store.db.people import Biography, load_people
from store.db.played_positions import played_positions
from store.db.units import find_units
from store.game import EVENT_COLUMNS, MAX_PLAYERS, STINT_COLUMNS, UNKNOWN
from store.labels import SeasonKey
from store.league_rules import rules_of

Frames = dict[str, pd.DataFrame]
_APPEARANCE_TYPES = {
    "game": "i4", "slot": "i1", "player_id": "category", "name": "str", "home": "?", "position": "str",
    "number": "f4", "shoots": "str", "shifts": "f4", "birth_date": "str", "starter": "?",
}  # fmt: skip
# What the snapshots of earlier releases may lack, with the value that stands in.
_LATER_COLUMNS: dict[str, dict[str, Any]] = {
    "stints": {"false_advantage": False, "home_in_goal": UNKNOWN, "away_in_goal": UNKNOWN},
    "games": {"winner": "", "decided_in": ""},
    "players": {"birth_date": ""},
    "appearances": {"starter": False, "position": ""},
    "events": {
        column.name: bool(column.default) if column.type_code == "?" else column.default
        for column in EVENT_COLUMNS
        if column.default is not NODEFAULT
    },
}


def load_season_frames(db: Database, season_id: int, until: str | None = None) -> tuple[str, Frames]:
    """The season's revision, and the frames of its games with plays (`until` a date) in date order."""
    with reading(db):
        query = "SELECT revision, league, season, playoffs FROM seasons WHERE id = ?"
        revision, *key = db.execute(query, [season_id]).fetchone()
        rows = db.execute(
            """SELECT id, game_id, coalesce(date, ''), home, away, toi_source, winner, decided_in FROM games
               WHERE season = :id AND events > 0 AND (:until IS NULL OR date BETWEEN '0' AND :until)
               ORDER BY date, length(game_id), game_id""",
            {"id": season_id, "until": until},
        ).fetchall()
        columns = ["id", "game_id", "date", "home", "away", "toi_source", "winner", "decided_in"]
        games = pd.DataFrame(rows, columns=columns)
        games["short_handed_goal_ends_a_minor"] = rules_of(SeasonKey(*key)).short_handed_goal_ends_a_minor
        ids = games.pop("id").tolist()
        appearances = _appearances(db, ids)
        packed = [_game_columns(db, game) for game in ids]
    stints = join_games([game.stints for game in packed], STINT_COLUMNS)

    appearances["player"] = appearances["player_id"].cat.codes.astype("i4")
    # The last column stays UNKNOWN, and so answers for the slot UNKNOWN.
    player_in_slot = np.full((len(games), MAX_PLAYERS + 1), UNKNOWN, "i4")
    player_in_slot[appearances["game"], appearances["slot"]] = appearances["player"]
    units = find_units(stints, games, appearances, player_in_slot)
    events = _events(packed, stints, player_in_slot)
    players = _players(appearances)
    stints = stints.assign(**dict(_goalies_in_net(stints, appearances)))
    stints = stints.drop(columns="on_ice").assign(home_unit=units.of_home, away_unit=units.of_away)
    players["position"] = played_positions(players["position"], stints, units.players)
    return revision, {
        "games": games,
        "players": players,
        "appearances": appearances[["game", "player", "home", "shifts", "starter", "position"]],
        "events": events,
        "stints": stints,
        "units": units.teams,
        "unit_players": units.players,
    }


def _events(games: list[GameColumns], stints: pd.DataFrame, player_in_slot: np.ndarray) -> pd.DataFrame:
    """With players and stints numbered through the season, where each game has numbered its own."""
    events = join_games([game.events for game in games], EVENT_COLUMNS)
    for column in EVENT_COLUMNS:
        if column.is_player:
            events[column.name] = player_in_slot[events["game"], events[column.name]]
    first_stint = np.searchsorted(stints["game"], np.arange(len(games))).astype("i4")
    events["stint"] = np.where(events["stint"] < 0, UNKNOWN, events["stint"] + first_stint[events["game"]])
    return events


def _appearances(db: Database, games: list[int]) -> pd.DataFrame:
    """With `game` as a position in `games`. They come as columns, which is far quicker than as rows."""
    arrays = ", ".join(f"json_group_array({name})" for name in list(_APPEARANCE_TYPES)[1:])
    query = f"SELECT json_group_array(key), {arrays} FROM json_each(?) CROSS JOIN appearances ON game = value"
    texts = db.execute(query, [json.dumps(games)]).fetchone()
    columns = zip(_APPEARANCE_TYPES.items(), map(msgspec.json.decode, texts), strict=True)
    return pd.DataFrame({name: pd.Series(values, dtype=dtype) for (name, dtype), values in columns})


def _game_columns(db: Database, game: int) -> GameColumns:
    row = db.execute("SELECT data FROM game_columns WHERE game = ?", [game]).fetchone()
    if row is None:
        raise damage("a game has lost its columns")
    try:
        return decode_game(row[0])
    except ValueError as error:
        raise damage(str(error)) from error


def _goalies_in_net(stints: pd.DataFrame, appearances: pd.DataFrame) -> Iterator[tuple[str, np.ndarray]]:
    """Each side's column of the player in its net."""
    line_ups = stints[["game", "on_ice"]].reset_index(names="stint")
    for side, at_home in (("home", True), ("away", False)):
        goalies = appearances[(appearances["position"] == "G") & (appearances["home"] == at_home)]
        dressed = line_ups.merge(goalies[["game", "slot", "player"]])
        masks = dressed["on_ice"].to_numpy()
        playing = dressed[masks >> dressed["slot"].to_numpy(masks.dtype) & 1 == 1]
        in_goal = np.full(len(stints), UNKNOWN, "i4")
        in_goal[playing["stint"]] = playing["player"]
        yield f"{side}_in_goal", in_goal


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


def with_people(db: Database, league: str, frames: Frames) -> Frames:
    """With the birth dates and hands that the games lack, where a roster or a lookup gave them."""
    people = pd.DataFrame(load_people(db, league), columns=list(Biography._fields)).set_index("player_id")
    players = frames["players"].copy()
    for column in people.columns:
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
