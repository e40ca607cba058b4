"""What Enter opens: a question, and whom or what it is about."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import pandas as pd

from hockeytui.analysis.lineups.matchup_request import MatchupRequest, TeamRequest
from hockeytui.analysis.lineups.request import LineupRequest
from hockeytui.analysis.trades.proposal import TradeRequest
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.subjects import Subject
from store.labels import SeasonKey

_TEAM_COLUMNS = ("team", "opponent", "home", "away", "winner", "partner_team", "opponent_team")
_ID_COLUMNS = ("player_id", "partner_id", *(f"player{number}_id" for number in range(1, 6)))


@dataclass(frozen=True)
class Link:
    question: str  # its `NAME`
    about: Any
    filters: Mapping[str, Any] = field(default_factory=dict)  # in place of those of the screen below
    tab: str = ""  # the name of the part to open at, if not the first


class GameSight(NamedTuple):
    """A game, and how it is being looked at."""

    game_id: str
    subject: Subject | None = None  # whose plays come first
    side: int = 0  # the visitor's
    zooms: int = 0  # each goes to the next period, and the last back to the whole game


class Meeting(NamedTuple):
    teams: MatchupRequest
    score: str | None = None  # of their series, such as 2-1; None for a single game


def season_of(row: pd.Series) -> SeasonKey:
    return SeasonKey(row["league"], row["season"], bool(row["playoffs"]))


def subject_of(row: pd.Series | None) -> Subject | None:
    """The player or the group that a row is about."""
    if row is None:
        return None
    ids = tuple(cell for column in _ID_COLUMNS if (cell := text_in(row, column)))
    if not ids:
        return None
    on_one_team = len(ids) > 1 and "partner_id" not in row
    return Subject(ids, row.get("team") or None) if on_one_team else Subject(ids)


def link_to(subject: Subject) -> Link:
    return Link("player" if len(subject.ids) == 1 else "pair", subject)


def player_link(player_id: str, is_goalie: bool = False) -> Link:
    return Link("goalie" if is_goalie else "player", Subject((player_id,)))


def game_link(row: pd.Series, subject: Subject | None = None, tab: str = "") -> Link:
    return Link("game", GameSight(row["game_id"], subject), season_of(row)._asdict(), tab)


def matchup_link(away: str | None = None, home: str | None = None) -> Link:
    return Link("matchup", MatchupRequest(TeamRequest(away or ""), TeamRequest(home or "")))


def request_for(game: pd.Series) -> MatchupRequest:
    """A game of the schedule, with its venue and each side's rest."""
    return MatchupRequest(
        *(TeamRequest(game[side], tired=bool(game[f"{side}_tired"])) for side in ("away", "home"))
    )


def knows_the_lines(library: Library, filters: Filters, teams: MatchupRequest) -> bool:
    """Whether the chosen season has line-ups, and games of both teams."""
    entry = library.entries(filters)[-1]
    return entry.has_line_ups and all(side.team in library.view(filters).season.game_teams for side in teams)


def coming_game_link(library: Library, filters: Filters, game: pd.Series) -> Link | None:
    if not (game["away"] and game["home"]):
        return None
    teams = request_for(game)
    return (
        Link("matchup", teams) if knows_the_lines(library, filters, teams) else Link("odds", Meeting(teams))
    )


def lineup_link(team: str | None) -> Link:
    return Link("lineup", LineupRequest(""), {"team": team})


def trade_link(team: str | None = None, player_id: str | None = None) -> Link:
    """`team` is the one being looked at. The player may be with any team."""
    if player_id is None:
        return Link("trade", TradeRequest(), {"team": team}, "candidates")
    return Link("trade", TradeRequest((player_id,), first_player=player_id), {"team": team})


def text_in(row: pd.Series | None, column: str) -> str | None:
    cell = None if row is None else row.get(column)
    return cell if isinstance(cell, str) and cell else None


def link_of(row: pd.Series) -> Link | None:
    """What a whole row is about: its players, or else its game, or else its team."""
    if subject := subject_of(row):
        is_goalie = len(subject.ids) == 1 and text_in(row, "position") == "G"
        return Link("goalie", subject) if is_goalie else link_to(subject)
    if text_in(row, "game_id") and set(SeasonKey._fields) <= set(row.index):
        return game_link(row)
    team = text_in(row, "team")
    return Link("team", team) if team else None


def link_of_cell(row: pd.Series, column: str, teams: Collection[str]) -> Link | None:
    """The one player, or the one of `teams`, that a cell names."""
    if column != "game" and (player_id := text_in(row, f"{column}_id")):
        return player_link(player_id, is_goalie=column.endswith("goalie"))
    team = text_in(row, column)
    return Link("team", team) if team and column in _TEAM_COLUMNS and team in teams else None
