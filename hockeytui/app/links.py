"""What Enter opens. A link names a card's screen, and holds all that the screen's `create` needs."""

from dataclasses import dataclass
from typing import ClassVar

import pandas as pd

from hockeytui.core.subjects import Subject
from store.labels import SeasonKey

_ID_COLUMNS = ("player_id", "partner_id", *(f"player{number}_id" for number in range(1, 6)))


@dataclass(frozen=True)
class Link:
    screen: ClassVar[str]  # the NAME of hockeytui/app/screens/NAME_screen.py


@dataclass(frozen=True)
class SubjectLink(Link):
    subject: Subject


@dataclass(frozen=True)
class PlayerLink(SubjectLink):
    screen = "player"
    at_games: bool = False  # opens on his games instead of the first tab


@dataclass(frozen=True)
class PairLink(SubjectLink):
    screen = "pair"


@dataclass(frozen=True)
class LineLink(SubjectLink):
    screen = "line"


@dataclass(frozen=True)
class GameLink(Link):
    screen = "game"
    season: SeasonKey
    game_id: str
    subject: Subject | None = None
    part: str = "all"  # the plays shown first: all, or the subject's "own" or "on ice"


@dataclass(frozen=True)
class CompareLink(Link):
    screen = "compare"
    first: Subject
    second: Subject


@dataclass(frozen=True)
class ScatterLink(Link):
    """One cell of the correlations."""

    screen = "scatter"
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


def link_of(row: pd.Series) -> Link | None:
    subject = subject_of(row)
    return link_to(subject) if subject else None
