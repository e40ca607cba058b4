"""The Big Data Cup's events: the layout of 2022, and that of the other years in any of its spellings."""

import re
from functools import partial
from typing import NamedTuple

from store import record as kinds
from store.files.tables import cells
from store.files.tables.layout import Layout
from store.files.tables.rows import SHOOTOUT_PERIOD, Rows
from store.readers.club.club_actions import severity
from store.readers.dense.big_data_cup import games
from store.readers.dense.big_data_cup.order import ZONE_ENTRY, follow_the_puck
from store.readers.dense.big_data_cup.people import Mention, find_people, read_labels
from store.readers.running_score import final_goals
from store.record import GameRecord, Manpower, Play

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
_CENTRE_FROM_CORNER = (100, 42.5)
_BEYOND_THE_BOARDS = -5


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
    goals: str  # before the play: the home team's, but in 2022 the acting team's
    rival_goals: str


_USUAL = _Columns(
    "Team", "Clock", "Player", "Player 2", "X Coordinate", "Y Coordinate", "Detail 1", "Detail 2",
    "X Coordinate 2", "Y Coordinate 2", "Home Team Goals", "Away Team Goals",
)  # fmt: skip
_OF_2022 = _Columns(
    "team_name", "clock_seconds", "player_name", "player_name_2", "x_coord", "y_coord", "event_type",
    "event_detail_1", "x_coord_2", "y_coord_2", "goals_for", "goals_against",
)  # fmt: skip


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
        return games.home_and_away(rows)
    team = rows.read("team_name", games.team_name)[0]
    opponent = rows.read("opp_team_name", games.team_name)[0]
    if not team or not opponent:
        raise rows.error(0, "opp_team_name" if team else "team_name", "leaves the game unknown")
    return (team, opponent) if rows.read("venue", _at_home)[0] else (opponent, team)


def _identify(rows: Rows) -> GameRecord:
    return games.new_record(rows, "big-data-cup", *_teams(rows))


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


def _fill(columns: _Columns, rows: Rows, record: GameRecord) -> None:
    homes = games.read_sides(rows, columns.team, record)
    periods = rows.periods("period")
    left = rows.seconds(columns.clock)
    lengths = games.period_lengths(zip(periods, left, strict=True))
    seconds = [
        None if clock is None else lengths[period] - clock
        for period, clock in zip(periods, left, strict=True)
    ]
    events = rows.read("event", cells.word)
    plays = list(map(Play, periods, seconds, [_TYPES.get(event, event) for event in events], homes))
    _name_players(columns, rows, plays, record)
    _locate(columns, rows, plays, record)

    manpower = _manpower(rows, homes)
    succeeded = rows.read("event_successful", cells.flag)
    results = rows.read(columns.shot_result, cells.key)
    details = rows.read(columns.shot_type, cells.word)
    for row, play in enumerate(plays):
        play.manpower = manpower[row]
        if play.type == kinds.SHOT:
            play.type = kinds.GOAL if succeeded[row] else _SHOT_RESULTS.get(results[row], kinds.SHOT)
        if play.type in kinds.ATTEMPTS:
            play.detail = _SHOT_TYPES.get(cells.key(details[row]), details[row])
        elif play.type == kinds.PASS:
            play.completed = succeeded[row] if "event_successful" in rows else events[row] == "play"
        elif play.type == kinds.PENALTY:
            play.severity = severity(details[row])
        elif play.type == ZONE_ENTRY:
            play.detail = details[row]
    _mark_shootout(plays, rows.in_shootout("period"))
    _read_final_score(columns, rows, plays, record)
    record.plays, reordered = follow_the_puck(plays)
    if reordered:
        record.repairs["seconds whose plays were put in the puck's order"] = reordered


def _name_players(columns: _Columns, rows: Rows, plays: list[Play], record: GameRecord) -> None:
    first, second = read_labels(rows, columns.player, columns.second_player)
    actors = [Mention(label, bool(play.home)) for label, play in zip(first, plays, strict=True)]
    # A pass names a teammate; every other event names an opponent.
    sides = [play.home == (play.type == kinds.PASS) for play in plays]
    others = list(map(Mention, second, sides))
    people = find_people(actors, others, record)
    record.roster = list(people.values())
    ids = {mention: person.id for mention, person in people.items()}
    for play, actor, other in zip(plays, actors, others, strict=True):
        if play.type == kinds.PENALTY:  # here a blank is nobody, as for a bench minor
            play.player = ids.get(actor) if actor.label else None
            play.other = ids.get(other) if other.label else None
            continue
        play.player = ids.get(actor)
        if play.type == kinds.PASS:
            play.receiver = ids.get(other)
        elif play.type == kinds.FACEOFF:
            play.other = ids.get(other)


def _locate(columns: _Columns, rows: Rows, plays: list[Play], record: GameRecord) -> None:
    """From 2025 the origin is centre ice, with fixed ends. Before, it is the acting team's own corner."""
    xs = [x for x in rows.numbers(columns.x) if x is not None]
    centred = sum(x < _BEYOND_THE_BOARDS for x in xs) > len(xs) / 10
    record.frame = "rink" if centred else "actor"
    centre_x, centre_y = (0, 0) if centred else _CENTRE_FROM_CORNER

    def spots(x_column: str, y_column: str) -> list[tuple[float | None, float | None]]:
        return [
            (None, None) if x is None or y is None else (x - centre_x, y - centre_y)
            for x, y in zip(rows.numbers(x_column), rows.numbers(y_column), strict=True)
        ]

    targets = spots(columns.target_x, columns.target_y)
    for play, spot, target in zip(plays, spots(columns.x, columns.y), targets, strict=True):
        play.x, play.y = spot
        if play.type == kinds.PASS:
            play.target_x, play.target_y = target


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
            if play.type == ZONE_ENTRY:  # the feed gives these rows the score the wrong way round
                home[row] = away[row] = None
            elif not play.home:
                home[row], away[row] = away[row], home[row]
    record.home_goals = final_goals(home, plays, home=True, before_the_goal=True)
    record.away_goals = final_goals(away, plays, home=False, before_the_goal=True)


def _layout(name: str, columns: _Columns, teams: tuple[str, str], more: tuple[str, ...]) -> Layout:
    needed = columns.team, columns.clock, columns.player, columns.x, columns.y
    return Layout(
        name=f"the Big Data Cup's {name}",
        required=tuple(dict.fromkeys(("game_date", "period", "event", *teams, *needed, *more))),
        optional=("season_year", *(column for column in columns if column not in needed)),
        identify=_identify,
        fill=partial(_fill, columns),
        subject="event",
        game=("game_date", *teams),
        date="game_date",
        day_first=True if columns is _OF_2022 else None,
        aliases={"Date": "game_date", "Player_Id": columns.player, "Player_Id_2": columns.second_player},
    )


LAYOUTS = (
    _layout("events", _USUAL, ("Home Team", "Away Team"), ("Home Team Skaters", "Away Team Skaters")),
    _layout(
        "events of 2022",
        _OF_2022,
        ("team_name", "opp_team_name"),
        ("venue", "situation_type", "event_successful"),
    ),
)
