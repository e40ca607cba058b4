"""The dense feed of the Big Data Cup, tracked by Stathletes, in its layouts of 2021 and 2022."""

import re
from functools import partial
from typing import NamedTuple

from store import record as kinds
from store.labels import PERIOD_SECONDS, season_label
from store.readers.nhl_common import season_start
from store.record import GameRecord, Manpower, Person, Play
from store.tables import cells
from store.tables.layout import Layout
from store.tables.rows import Rows

LEAGUE = "Big Data Cup"
_PASS = "pass"
_TYPES = {
    "play": _PASS,
    "incomplete_play": _PASS,
    "faceoff_win": kinds.FACEOFF,
    "penalty_taken": kinds.PENALTY,
}
_SHOT_RESULTS = {"blocked": kinds.BLOCKED_SHOT, "missed": kinds.MISSED_SHOT}
_SHOT_TYPES = {
    "wristshot": "wrist", "snapshot": "snap", "slapshot": "slap", "deflection": "deflected",
    "wraparound": "wrap-around",
}  # fmt: skip
_CENTRE_X, _CENTRE_Y = 100, 42.5
_OVERTIMES = (300, 600, PERIOD_SECONDS)


class _Columns(NamedTuple):
    team: str
    clock: str
    player: str
    second_player: str
    x: str
    y: str
    shot_type: str
    shot_result: str


_OF_2021 = _Columns(
    "Team", "Clock", "Player", "Player 2", "X Coordinate", "Y Coordinate", "Detail 1", "Detail 2"
)
_OF_2022 = _Columns(
    "team_name", "clock_seconds", "player_name", "player_name_2", "x_coord", "y_coord", "event_type",
    "event_detail_1",
)  # fmt: skip


def _team(cell: str) -> str:
    """`Canada` for `Olympic (Women) - Canada`."""
    return cells.text(cell).rpartition(" - ")[2]


def _at_home(cell: str) -> bool:
    if cells.key(cell) not in ("home", "away"):
        raise ValueError("is neither home nor away")
    return cells.key(cell) == "home"


def _situation(cell: str) -> tuple[int, int] | None:
    match = re.fullmatch(r"(\d)(?:on|v)(\d)", cells.key(cells.text(cell)))
    if match is None and cells.text(cell):
        raise ValueError("is not a manpower, such as 5 on 4")
    return (int(match[1]), int(match[2])) if match else None


def _teams(rows: Rows) -> tuple[str, str]:
    if "venue" not in rows:
        return rows.needed("Home Team", _team), rows.needed("Away Team", _team)
    teams = rows.read("team_name", _team)[0], rows.read("opp_team_name", _team)[0]
    if not all(teams):
        raise rows.error(0, "opp_team_name" if teams[0] else "team_name", "leaves the game unknown")
    return teams if rows.read("venue", _at_home)[0] else (teams[1], teams[0])


def _identify(rows: Rows) -> GameRecord:
    day, (home, away) = rows.date("game_date"), _teams(rows)
    if day is None:
        raise rows.error(0, "game_date", "leaves the game unknown")
    record = GameRecord("big-data-cup", f"{day} {away} at {home}", date=day.isoformat(), home=home, away=away)
    record.frame, record.default_league = "actor", LEAGUE
    record.default_season = season_label(rows.single("season_year", cells.whole) or season_start(day, False))
    return record


def _sides(rows: Rows, column: str, record: GameRecord) -> list[bool]:
    def side(cell: str) -> bool:
        if (team := _team(cell).casefold()) not in (record.home.casefold(), record.away.casefold()):
            raise ValueError(f"is neither {record.home} nor {record.away}")
        return team == record.home.casefold()

    return rows.read(column, side)


def _manpower(rows: Rows, homes: list[bool]) -> list[Manpower | None]:
    skaters: list[tuple[int | None, ...]]
    if "situation_type" in rows:
        situations = zip(rows.read("situation_type", _situation), homes, strict=True)
        skaters = [(own or (None, None))[:: 1 if home else -1] for own, home in situations]
    else:
        skaters = list(
            zip(*(rows.read(f"{side} Team Skaters", cells.whole) for side in ("Home", "Away")), strict=True)
        )
    return [Manpower(home, away, home < 6, away < 6) if home and away else None for home, away in skaters]


def _player_ids(
    actors: list[tuple[str, bool]], others: list[tuple[str, bool]], record: GameRecord
) -> dict[tuple[str, bool], str]:
    """The id of each (name, side): the name, with the team if both teams have a player of that name."""
    acting = set(actors)
    return {
        (name, home): f"{name} ({record.home if home else record.away})"
        if (name, not home) in acting
        else name
        for name, home in dict.fromkeys(actors + others)
        if name and ((name, home) in acting or (name, not home) not in acting)
    }


def _fill(columns: _Columns, rows: Rows, record: GameRecord) -> None:
    homes, periods, left = (
        _sides(rows, columns.team, record),
        rows.periods("period"),
        rows.seconds(columns.clock),
    )
    types = [_TYPES.get(event, event) for event in rows.read("event", cells.word)]
    actors = list(zip(rows.read(columns.player, cells.text), homes, strict=True))
    # A pass names its target; every other event names an opponent.
    sides = [home == (kind == _PASS) for home, kind in zip(homes, types, strict=True)]
    others = list(zip(rows.read(columns.second_player, cells.text), sides, strict=True))
    ids = _player_ids(actors, others, record)
    record.roster = [Person(player, name, home) for (name, home), player in ids.items()]

    lengths, manpower = _period_lengths(periods, left), _manpower(rows, homes)
    scored, results = rows.read("event_successful", cells.flag), rows.read(columns.shot_result, cells.key)
    details = rows.read(columns.shot_type, cells.word)
    for row, (clock, x, y) in enumerate(
        zip(left, rows.numbers(columns.x), rows.numbers(columns.y), strict=True)
    ):
        second = None if clock is None else lengths[periods[row]] - clock
        play = Play(
            periods[row], second, types[row], homes[row], ids.get(actors[row]), manpower=manpower[row]
        )
        if x is not None and y is not None:
            play.x, play.y = x - _CENTRE_X, y - _CENTRE_Y
        if play.type == kinds.SHOT:
            play.type = kinds.GOAL if scored[row] else _SHOT_RESULTS.get(results[row], kinds.SHOT)
        if play.type in kinds.ATTEMPTS:
            play.detail = _SHOT_TYPES.get(cells.key(details[row]), details[row])
        elif play.type in (kinds.FACEOFF, kinds.PENALTY):
            play.other = ids.get(others[row])
        record.plays.append(play)


def _period_lengths(periods: list[int], left: list[float | None]) -> dict[int, int]:
    """The clock counts down, and overtime lasts as long as the tournament says."""
    lengths = dict.fromkeys(periods, PERIOD_SECONDS)
    for overtime in (period for period in lengths if period > 3):
        start = max(clock or 0 for period, clock in zip(periods, left, strict=True) if period == overtime)
        lengths[overtime] = next((length for length in _OVERTIMES if length >= start), PERIOD_SECONDS)
    return lengths


def _layout(year: int, columns: _Columns, teams: tuple[str, str], more: tuple[str, ...]) -> Layout:
    needed = columns.team, columns.clock, columns.player, columns.x, columns.y
    return Layout(
        name=f"the Big Data Cup's CSV of {year}",
        required=tuple(dict.fromkeys(("game_date", "period", "event", *teams, *needed, *more))),
        optional=("season_year", columns.second_player, columns.shot_type, columns.shot_result),
        identify=_identify,
        fill=partial(_fill, columns),
        subject="event",
        game=("game_date", *teams),
        date="game_date",
        day_first=True if year == 2022 else None,
    )


LAYOUTS = (
    _layout(2021, _OF_2021, ("Home Team", "Away Team"), ("Home Team Skaters", "Away Team Skaters")),
    _layout(2022, _OF_2022, ("team_name", "opp_team_name"), ("venue", "situation_type", "event_successful")),
)
