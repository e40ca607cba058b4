"""What Enter opens. A link names a card's screen, and holds all that the screen's `create` needs."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import ClassVar

import pandas as pd

from hockeytui.core.subjects import Subject
from store.labels import SeasonKey

_TEAM_COLUMNS = ("team", "opponent", "home", "away", "winner", "partner_team", "opponent_team")
_ID_COLUMNS = ("player_id", "partner_id", *(f"player{number}_id" for number in range(1, 6)))


@dataclass(frozen=True)
class Link:
    screen: ClassVar[str]  # the NAME of hockeytui/app/screens/NAME_screen.py
    title: ClassVar[str]
    season: SeasonKey | None = field(default=None, kw_only=True)  # by default, the one being looked at


@dataclass(frozen=True)
class SubjectLink(Link):
    subject: Subject


@dataclass(frozen=True)
class PlayerLink(SubjectLink):
    screen = "player"
    title = "Player"
    at_games: bool = False  # opens on his games instead of the first tab


@dataclass(frozen=True)
class PairLink(SubjectLink):
    screen = "pair"
    title = "Pair"


@dataclass(frozen=True)
class LineLink(SubjectLink):
    screen = "line"
    title = "Line"


@dataclass(frozen=True)
class GameLink(Link):
    screen = "game"
    title = "Game"
    season: SeasonKey = field(kw_only=False)
    game_id: str
    subject: Subject | None = None
    part: str = "all"  # the plays shown first: all, or the subject's "own" or "on ice"


@dataclass(frozen=True)
class GoalieLink(Link):
    screen = "goalie"
    title = "Goalie"
    player_id: str


@dataclass(frozen=True)
class TeamLink(Link):
    screen = "team_card"
    title = "Team card"
    team: str


@dataclass(frozen=True)
class MatchupLink(Link):
    screen = "matchup"
    title = "Match-up"
    away: str | None = None
    home: str | None = None


@dataclass(frozen=True)
class TradeLink(Link):
    screen = "trade"
    title = "Trade"
    team: str | None = None  # the one being looked at
    player_id: str | None = None  # the one under the cursor, who may play for any team


@dataclass(frozen=True)
class CompareLink(Link):
    screen = "compare"
    title = "Comparison"
    first: Subject
    second: Subject


@dataclass(frozen=True)
class ScatterLink(Link):
    """One cell of the correlations."""

    screen = "scatter"
    title = "Scatter"
    group: str
    basis: str
    metric: str
    measure: str


def season_of(row: pd.Series) -> SeasonKey:
    return SeasonKey(row["league"], row["season"], bool(row["playoffs"]))


def subject_of(row: pd.Series | None) -> Subject | None:
    """The player or the group that a row is about."""
    if row is None:
        return None
    cells = (row.get(column) for column in _ID_COLUMNS)
    ids = tuple(cell for cell in cells if isinstance(cell, str) and cell)
    if not ids:
        return None
    on_one_team = len(ids) > 1 and "partner_id" not in row
    return Subject(ids, row.get("team") or None) if on_one_team else Subject(ids)


def link_to(subject: Subject) -> SubjectLink:
    if len(subject.ids) == 1:
        return PlayerLink(subject)
    return PairLink(subject) if len(subject.ids) == 2 else LineLink(subject)


def player_link(player_id: str) -> PlayerLink:
    return PlayerLink(Subject((player_id,)))


def text_in(row: pd.Series | None, column: str) -> str | None:
    cell = None if row is None else row.get(column)
    return cell if isinstance(cell, str) and cell else None


def link_of(row: pd.Series) -> Link | None:
    """What a whole row is about: its players, or else its game, or else its team."""
    if subject := subject_of(row):
        is_goalie = len(subject.ids) == 1 and text_in(row, "position") == "G"
        return GoalieLink(subject.ids[0]) if is_goalie else link_to(subject)
    if (game_id := text_in(row, "game_id")) and set(SeasonKey._fields) <= set(row.index):
        return GameLink(season_of(row), game_id)
    team = text_in(row, "team")
    return TeamLink(team) if team else None


def link_of_cell(row: pd.Series, column: str, teams: Collection[str]) -> Link | None:
    """The one player, or the one of `teams`, that a cell names."""
    if column != "game" and (player_id := text_in(row, f"{column}_id")):
        return GoalieLink(player_id) if column.endswith("goalie") else player_link(player_id)
    team = text_in(row, column)
    return TeamLink(team) if team and column in _TEAM_COLUMNS and team in teams else None
