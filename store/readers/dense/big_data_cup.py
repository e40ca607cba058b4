"""The dense feed of the Big Data Cup, tracked by Stathletes, in its layouts of 2021 and 2022."""

import re
from functools import partial
from typing import NamedTuple

from store import record as kinds
from store.files.tables import cells
from store.files.tables.layout import Layout
from store.files.tables.person_names import usual_spellings
from store.files.tables.rows import SHOOTOUT_PERIOD, Rows
from store.labels import PERIOD_SECONDS, season_label
from store.readers.club.club_actions import severity
from store.readers.nhl.common import season_start
from store.readers.running_score import final_goals
from store.record import GameRecord, Manpower, Person, Play

LEAGUE = "Big Data Cup"
_TYPES = {
    "play": kinds.PASS,
    "incomplete_play": kinds.PASS,
    "faceoff_win": kinds.FACEOFF,
    "penalty_taken": kinds.PENALTY,
}
_SHOT_RESULTS = {"blocked": kinds.BLOCKED_SHOT, "missed": kinds.MISSED_SHOT}
_SHOT_TYPES = {
    "wristshot": "wrist", "snapshot": "snap", "slapshot": "slap", "deflection": "deflected",
    "wraparound": "wrap-around",
}  # fmt: skip
_CENTRE_X = 100
_CENTRE_Y = 42.5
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
    target_x: str
    target_y: str
    goals: str  # before the play: the home team's in 2021, and the acting team's in 2022
    rival_goals: str


_OF_2021 = _Columns(
    "Team", "Clock", "Player", "Player 2", "X Coordinate", "Y Coordinate", "Detail 1", "Detail 2",
    "X Coordinate 2", "Y Coordinate 2", "Home Team Goals", "Away Team Goals",
)  # fmt: skip
_OF_2022 = _Columns(
    "team_name", "clock_seconds", "player_name", "player_name_2", "x_coord", "y_coord", "event_type",
    "event_detail_1", "x_coord_2", "y_coord_2", "goals_for", "goals_against",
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
    day = rows.date("game_date")
    home, away = _teams(rows)
    if day is None:
        raise rows.error(0, "game_date", "leaves the game unknown")
    record = GameRecord("big-data-cup", f"{day} {away} at {home}", date=day.isoformat(), home=home, away=away)
    record.frame = "actor"
    record.default_league = LEAGUE
    record.default_season = season_label(rows.single("season_year", cells.whole) or season_start(day, False))
    return record


def _sides(rows: Rows, column: str, record: GameRecord) -> list[bool]:
    def side(cell: str) -> bool:
        if (team := _team(cell).casefold()) not in (record.home.casefold(), record.away.casefold()):
            raise ValueError(f"is neither {record.home} nor {record.away}")
        return team == record.home.casefold()

    return rows.read(column, side)


def _manpower(rows: Rows, homes: list[bool]) -> list[Manpower | None]:
    skaters: list[tuple[int | None, int | None]] = []  # home, away
    if "situation_type" in rows:
        for situation, at_home in zip(rows.read("situation_type", _situation), homes, strict=True):
            own, rival = situation or (None, None)
            skaters.append((own, rival) if at_home else (rival, own))
    else:
        home_skaters = rows.read("Home Team Skaters", cells.whole)
        away_skaters = rows.read("Away Team Skaters", cells.whole)
        skaters = list(zip(home_skaters, away_skaters, strict=True))
    return [Manpower(home, away, home < 6, away < 6) if home and away else None for home, away in skaters]


def _player_ids(
    actors: list[tuple[str, bool]], others: list[tuple[str, bool]], record: GameRecord
) -> dict[tuple[str, bool], str]:
    """The id of each (name, side): the name, with the team if both teams have a player of that name."""
    acting = set(actors)
    ids = {}
    for name, home in dict.fromkeys(actors + others):
        if not name:
            continue
        if (name, not home) not in acting:
            ids[name, home] = name
        elif (name, home) in acting:
            ids[name, home] = f"{name} ({record.home if home else record.away})"
    return ids


def _fill(columns: _Columns, rows: Rows, record: GameRecord) -> None:
    homes = _sides(rows, columns.team, record)
    periods = rows.periods("period")
    left = rows.seconds(columns.clock)
    lengths = _period_lengths(periods, left)
    seconds = [
        None if clock is None else lengths[period] - clock
        for period, clock in zip(periods, left, strict=True)
    ]
    events = rows.read("event", cells.word)
    plays = list(map(Play, periods, seconds, [_TYPES.get(event, event) for event in events], homes))
    _name_players(columns, rows, plays, record)

    manpower = _manpower(rows, homes)
    succeeded = rows.read("event_successful", cells.flag)
    results = rows.read(columns.shot_result, cells.key)
    details = rows.read(columns.shot_type, cells.word)
    places = _from_centre_ice(rows, columns.x, columns.y)
    targets = _from_centre_ice(rows, columns.target_x, columns.target_y)
    for row, play in enumerate(plays):
        play.manpower = manpower[row]
        play.x, play.y = places[row]
        if play.type == kinds.SHOT:
            play.type = kinds.GOAL if succeeded[row] else _SHOT_RESULTS.get(results[row], kinds.SHOT)
        if play.type in kinds.ATTEMPTS:
            play.detail = _SHOT_TYPES.get(cells.key(details[row]), details[row])
        elif play.type == kinds.PASS:
            play.target_x, play.target_y = targets[row]
            play.completed = succeeded[row] if "event_successful" in rows else events[row] == "play"
        elif play.type == kinds.PENALTY:
            play.severity = severity(details[row])
    _mark_shootout(plays, rows.in_shootout("period"))
    _read_final_score(columns, rows, plays, record)
    record.plays = plays


def _name_players(columns: _Columns, rows: Rows, plays: list[Play], record: GameRecord) -> None:
    first = rows.read(columns.player, cells.text)
    second = rows.read(columns.second_player, cells.text)
    usual = usual_spellings(first + second) | {"": ""}
    actors = [(usual[name], bool(play.home)) for name, play in zip(first, plays, strict=True)]
    # A pass names its target; every other event names an opponent.
    sides = [play.home == (play.type == kinds.PASS) for play in plays]
    others = [(usual[name], side) for name, side in zip(second, sides, strict=True)]
    ids = _player_ids(actors, others, record)
    record.roster = [Person(player, name, home) for (name, home), player in ids.items()]
    for play, actor, other in zip(plays, actors, others, strict=True):
        play.player = ids.get(actor)
        if play.type == kinds.PASS:
            play.receiver = ids.get(other)
        elif play.type in (kinds.FACEOFF, kinds.PENALTY):
            play.other = ids.get(other)


def _from_centre_ice(rows: Rows, x_column: str, y_column: str) -> list[tuple[float | None, float | None]]:
    return [
        (None, None) if x is None or y is None else (x - _CENTRE_X, y - _CENTRE_Y)
        for x, y in zip(rows.numbers(x_column), rows.numbers(y_column), strict=True)
    ]


def _mark_shootout(plays: list[Play], labelled: list[bool]) -> None:
    """Unless it is labelled, a shootout is a last period of nothing but attempts, all at one time."""
    last_period = max(play.period for play in plays)
    last = [play for play in plays if play.period == last_period]
    unlabelled = (
        last_period > kinds.REGULATION_PERIODS
        and all(play.type in kinds.ATTEMPTS for play in last)
        and len({play.second for play in last}) == 1
        and len({play.home for play in last}) == 2
    )
    for play, is_labelled in zip(plays, labelled, strict=True):
        if is_labelled or (unlabelled and play.period == last_period):
            play.shootout = True
            play.period = SHOOTOUT_PERIOD
            play.second = 0


def _read_final_score(columns: _Columns, rows: Rows, plays: list[Play], record: GameRecord) -> None:
    home = rows.read(columns.goals, cells.whole)
    away = rows.read(columns.rival_goals, cells.whole)
    if columns is _OF_2022:
        for row, play in enumerate(plays):
            if play.type == "zone_entry":  # the feed gives these rows the score the wrong way round
                home[row] = away[row] = None
            elif not play.home:
                home[row], away[row] = away[row], home[row]
    record.home_goals = final_goals(home, plays, home=True, before_the_goal=True)
    record.away_goals = final_goals(away, plays, home=False, before_the_goal=True)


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
        optional=("season_year", *(column for column in columns if column not in needed)),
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
