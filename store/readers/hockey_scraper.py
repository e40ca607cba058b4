"""The events and the shifts that the Python package hockey_scraper writes."""

import re
from collections import Counter

from store import record as kinds
from store.labels import PLAYOFFS
from store.readers.nhl_common import name_from_capitals, nhl_record, season_start, shot_type, team_cell
from store.record import GameRecord, Manpower, Person, Play, Shift
from store.tables import cells
from store.tables.layout import Layout
from store.tables.rows import Rows

_TYPES = {
    "goal": kinds.GOAL,
    "shot": kinds.SHOT,
    "miss": kinds.MISSED_SHOT,
    "block": kinds.BLOCKED_SHOT,
    "fac": kinds.FACEOFF,
    "hit": kinds.HIT,
    "give": kinds.GIVEAWAY,
    "take": kinds.TAKEAWAY,
    "penl": kinds.PENALTY,
    "stop": kinds.STOPPAGE,
    "pstr": kinds.PERIOD_START,
    "pend": kinds.PERIOD_END,
}
_SHOOTOUT = 5
_SLOTS = {
    home: [f"{side}Player{slot}" for slot in range(1, 7)] for home, side in ((True, "home"), (False, "away"))
}
_GOALIES = {True: "Home_Goalie_Id", False: "Away_Goalie_Id"}
_MINUTES = re.compile(r"\((\d{1,2}) min\)|\((maj)\)", re.IGNORECASE)


def _identify(rows: Rows, source: str, priority: int) -> GameRecord:
    number, day = rows.needed("Game_Id", cells.identifier), rows.date("Date")
    if not re.fullmatch(r"0?[1-4]\d{4}|\d{10}", number):
        raise rows.error(0, "Game_Id", "is not a game's number, such as 20587")
    if len(number) < 10:
        if day is None:
            raise rows.error(0, "Date", "leaves the season unknown")
        number = f"{season_start(day, int(number[-5]) == PLAYOFFS)}{number:0>6}"
    record = nhl_record(source, number, priority)
    record.date = day.isoformat() if day else None
    return record


def _name(cell: str) -> str:
    return name_from_capitals(cells.text(cell))


def _fill_events(rows: Rows, record: GameRecord) -> None:
    record.home, record.away = rows.needed("Home_Team", team_cell), rows.needed("Away_Team", team_cell)
    sides = {record.home: True, record.away: False}
    people: dict[str, Person] = {}
    line_ups = {home: _line_ups(rows, home, people) for home in (True, False)}
    goalies = {home: rows.read(column, cells.identifier) for home, column in _GOALIES.items()}
    _guess_positions(people, line_ups, goalies)
    named = [rows.read(f"p{n}_ID", cells.identifier) for n in (1, 2, 3)]
    for n, players in enumerate(named, 1):
        for player, name in dict(zip(players, rows.read(f"p{n}_name", _name), strict=True)).items():
            if player:
                people.setdefault(player, Person(player, name))
    record.roster = list(people.values())

    types, details = rows.read("Event", cells.key), rows.read("Type", cells.text)
    periods, seconds = rows.periods("Period"), rows.seconds("Seconds_Elapsed")
    teams, xs, ys = rows.read("Ev_Team", team_cell), rows.numbers("xC"), rows.numbers("yC")
    for row, (first, second, third) in enumerate(zip(*named, strict=True)):
        kind = _TYPES.get(types[row])
        if kind is None or (periods[row] == _SHOOTOUT and not record.playoffs):
            continue
        play = Play(periods[row], seconds[row], kind, sides.get(teams[row]), first, second, xs[row], ys[row])
        play.home_on_ice, play.away_on_ice = line_ups[True][row], line_ups[False][row]
        play.manpower = _manpower(play, goalies[True][row], goalies[False][row])
        if kind == kinds.BLOCKED_SHOT:
            play.player, play.other = second, first
        elif kind == kinds.GOAL:
            play.other, play.assists = None, tuple(filter(None, (second, third)))
        elif kind == kinds.PENALTY and (minutes := _MINUTES.search(details[row])):
            play.minutes = int(minutes[1] or 5)
        if kind in kinds.ATTEMPTS:
            play.detail = shot_type(details[row])
        if kind in kinds.UNBLOCKED and play.home is not None:
            play.goalie = goalies[not play.home][row]
            play.penalty_shot = "penalty shot" in rows.raw("Description")[row].lower()
        record.plays.append(play)


def _line_ups(rows: Rows, home: bool, people: dict[str, Person]) -> list[tuple[str, ...]]:
    slots = [rows.read(f"{slot}_id", cells.identifier) for slot in _SLOTS[home]]
    for slot, players in zip(_SLOTS[home], slots, strict=True):
        for player, name in dict(zip(players, rows.read(slot, _name), strict=True)).items():
            if player:
                people.setdefault(player, Person(player, name, home))
    return [tuple(filter(None, players)) for players in zip(*slots, strict=True)]


def _guess_positions(
    people: dict[str, Person],
    line_ups: dict[bool, list[tuple[str, ...]]],
    goalies: dict[bool, list[str | None]],
) -> None:
    """At full strength the report lists three forwards, two defencemen and the goalie."""
    in_defence: Counter[str] = Counter()
    for home in (True, False):
        for (players, goalie), count in Counter(zip(line_ups[home], goalies[home], strict=True)).items():
            if goalie in people:
                people[goalie].position = "G"
            if len(players) == 6 and players[5] == goalie:
                for slot, player in enumerate(players[:5]):
                    in_defence[player] += count if slot >= 3 else -count
    for player, vote in in_defence.items():
        people[player].position = people[player].position or ("D" if vote > 0 else "F")


def _manpower(play: Play, home_goalie: str | None, away_goalie: str | None) -> Manpower:
    guarded = home_goalie in play.home_on_ice, away_goalie in play.away_on_ice
    return Manpower(len(play.home_on_ice) - guarded[0], len(play.away_on_ice) - guarded[1], *guarded)


def _fill_shifts(rows: Rows, record: GameRecord) -> None:
    players = rows.read("Player_Id", cells.identifier)
    names = dict(zip(players, rows.read("Player", _name), strict=True))
    record.roster = [Person(player, name) for player, name in names.items() if player]
    times = (rows.seconds(column) for column in ("Start", "End", "Duration"))
    record.shifts = list(map(Shift, rows.read("Team", team_cell), players, rows.periods("Period"), *times))


EVENTS = Layout(
    name="hockey_scraper's events",
    required=(
        "Game_Id", "Date", "Period", "Event", "Seconds_Elapsed", "Ev_Team", "Home_Team", "Away_Team",
        "p1_ID", "p2_ID", "p3_ID", "xC", "yC",
    ),
    optional=(
        "Description", "Type", "p1_name", "p2_name", "p3_name", *_GOALIES.values(),
        *(slot + suffix for slots in _SLOTS.values() for slot in slots for suffix in ("", "_id")),
    ),
    identify=lambda rows: _identify(rows, "hockey-scraper-events", 12),
    fill=_fill_events,
    subject="Event",
    game=("Game_Id", "Date"),
    date="Date",
)  # fmt: skip
SHIFTS = Layout(
    name="hockey_scraper's shifts",
    required=("Game_Id", "Date", "Period", "Team", "Player_Id", "Start", "End"),
    optional=("Player", "Duration"),
    identify=lambda rows: _identify(rows, "hockey-scraper-shifts", 6),
    fill=_fill_shifts,
    subject="Team",
    game=("Game_Id", "Date"),
    date="Date",
)
