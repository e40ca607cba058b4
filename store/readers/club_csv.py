"""Our own CSV, for a club that tracks its games. docs/own-games.md describes it."""

import re
from collections import Counter
from itertools import pairwise

from store import record as kinds
from store.labels import PERIOD_SECONDS, season_label
from store.readers.nhl_common import season_start, shot_type
from store.record import GameRecord, Manpower, Person, Play, Shift
from store.tables import cells
from store.tables.layout import Layout
from store.tables.rows import Rows

LEAGUE = "Club"
_SHIFT, _ROSTER = "shift", "roster"
_POSITIONS = {"LW": "L", "RW": "R", "LD": "D", "RD": "D", "": "", **{code: code for code in "CLRFDG"}}
_SYNONYMS = {"face_off": kinds.FACEOFF, "shot_on_goal": kinds.SHOT}
_END_BOARDS = 105
_ENOUGH_TO_JUDGE = 30


def _identify(rows: Rows) -> GameRecord:
    events = set(rows.read("event", cells.word))
    # A game's plays, shifts and roster may each have a file of their own.
    source = "csv" if events - {_SHIFT, _ROSTER} else "csv-shifts" if _SHIFT in events else "csv-roster"
    record = GameRecord(source, rows.needed("game_id", cells.identifier), default_league=LEAGUE)
    record.league, record.season = rows.single("league", cells.text), rows.single("season", cells.identifier)
    record.priority = int(source == "csv-roster")  # its names come first
    record.playoffs = bool(rows.single("playoffs", cells.flag))
    if day := rows.date("date"):
        record.date, record.default_season = day.isoformat(), season_label(season_start(day, False))
    return record


def _event(cell: str) -> str:
    if (name := cells.word(cell)) in ("", "assist"):
        raise ValueError("is no action; assists go in the columns assist1 and assist2 of their goal")
    return _SYNONYMS.get(name, name)


def _position(cell: str) -> str:
    if (code := cells.text(cell).upper()) not in _POSITIONS:
        raise ValueError("is not one of C, L, R, F, D and G")
    return _POSITIONS[code]


def _line_up(cell: str) -> tuple[str, ...]:
    listed = re.split(r"[|;,]", cell) if re.search(r"[|;,]", cell) else cell.split()
    players = tuple(filter(None, map(cells.identifier, listed)))
    if len(players) > 8:
        raise ValueError("lists more than eight players; put | between names")
    return players


def _sides(rows: Rows, record: GameRecord) -> list[bool | None]:
    record.home, record.away = (rows.needed(f"{side}_team", cells.identifier) for side in ("home", "away"))
    if record.home.casefold() == record.away.casefold():
        raise rows.error(0, "away_team", "is also the home team")
    sides = {
        "": None,
        "home": True,
        "away": False,
        record.home.casefold(): True,
        record.away.casefold(): False,
    }

    def side(cell: str) -> bool | None:
        if (team := (cells.identifier(cell) or "").casefold()) not in sides:
            raise ValueError(f"is neither {record.home} nor {record.away}")
        return sides[team]

    return rows.read("team", side)


def _fill(rows: Rows, record: GameRecord) -> None:
    homes, events, periods = _sides(rows, record), rows.read("event", _event), rows.periods("period")
    players, seconds = rows.read("player", cells.identifier), rows.seconds("clock")
    lists = rows.read("home_on_ice", _line_up), rows.read("away_on_ice", _line_up)
    record.roster = _roster(rows, players, homes, lists)
    others, xs, ys = rows.read("opponent", cells.identifier), rows.numbers("x"), rows.numbers("y")
    details = rows.read("detail", lambda cell: shot_type(cells.text(cell)))
    first, second = rows.read("assist1", cells.identifier), rows.read("assist2", cells.identifier)
    assists = [tuple(filter(None, pair)) if any(pair) else () for pair in zip(first, second, strict=True)]
    minutes = rows.read("minutes", lambda cell: cells.whole(cell) or 0)
    penalty_shots = rows.read("penalty_shot", lambda cell: bool(cells.flag(cell)))
    plays = map(Play, periods, seconds, events, homes, players, others, xs, ys, details, assists, minutes)
    ends = rows.seconds("end")
    for row, (play, manpower) in enumerate(zip(plays, _manpower(rows), strict=True)):
        if play.type == _ROSTER:
            continue
        if play.period < 1:
            raise rows.error(row, "period", "is not a period")
        if play.second is None or not 0 <= play.second <= PERIOD_SECONDS:
            raise rows.error(row, "clock", "is not a time within a period, from 0:00 to 20:00")
        if play.home is None and play.type not in kinds.MARKERS:
            raise rows.error(row, "team", "does not say whose action it is")
        if play.x and abs(play.x) > _END_BOARDS:
            raise rows.error(row, "x", "is off the rink; measure in feet from centre ice")
        if play.type == _SHIFT:
            if (end := ends[row]) is None or end < play.second:
                raise rows.error(row, "end", "is not a time after the shift's start")
            record.shifts.append(
                Shift("home" if play.home else "away", play.player, play.period, play.second, end)
            )
        else:
            play.manpower, play.penalty_shot = manpower, penalty_shots[row]
            play.home_on_ice, play.away_on_ice = lists[0][row], lists[1][row]
            record.plays.append(play)
    _check_clock(rows, record.plays)
    shots = [play.x for play in record.plays if play.type in kinds.UNBLOCKED and play.x]
    record.frame = "actor" if sum(x < 0 for x in shots) <= 0.1 * len(shots) else "rink"


def _roster(
    rows: Rows, players: list[str | None], homes: list[bool | None], lists: tuple[list[tuple[str, ...]], ...]
) -> list[Person]:
    people: dict[str, Person] = {}

    def dress(player: str, home: bool | None, row: int, column: str) -> Person:
        person = people.get(player) or people.setdefault(player, Person(player, "", home))
        if home is not None and person.home not in (home, None):
            raise rows.error(row, column, f"puts {player} on both teams; give each player an id of their own")
        person.home = person.home if home is None else home
        return person

    details = (
        rows.read("name", cells.text),
        rows.read("position", _position),
        rows.read("number", cells.whole),
    )
    described = dict(zip(zip(players, homes, *details, strict=True), range(len(rows)), strict=True))
    for (player, home, name, position, number), row in described.items():
        if player:
            person = dress(player, home, row, "player")
            person.name, person.position = name or person.name, position or person.position
            person.number = person.number if number is None else number
    for column, home, line_ups in (("home_on_ice", True, lists[0]), ("away_on_ice", False, lists[1])):
        for line_up, row in dict(zip(line_ups, range(len(rows)), strict=True)).items():
            for player in line_up:
                dress(player, home, row, column)
    for column, same_side in (("opponent", False), ("assist1", True), ("assist2", True)):
        for player, home in dict.fromkeys(zip(rows.read(column, cells.identifier), homes, strict=True)):
            if player and home is not None:
                people.setdefault(player, Person(player, home=home == same_side))
    for person in people.values():
        if not person.name and not re.search(r"\d", person.id):
            person.name = person.id
    return list(people.values())


def _manpower(rows: Rows) -> list[Manpower | None]:
    """Six skaters mean an empty net."""
    skaters = list(
        zip(rows.read("home_skaters", cells.whole), rows.read("away_skaters", cells.whole), strict=True)
    )
    known = {
        (home, away): Manpower(home, away, home < 6, away < 6) for home, away in set(skaters) if home and away
    }
    return list(map(known.get, skaters))  # type: ignore[arg-type]


def _check_clock(rows: Rows, plays: list[Play]) -> None:
    if len(plays) >= _ENOUGH_TO_JUDGE and 0 < max(play.second or 0 for play in plays) <= PERIOD_SECONDS / 60:
        raise rows.error(0, "clock", "starts a clock in minutes; write 12:34, or 754 for seconds")
    forwards = Counter(
        (after.second or 0) > (before.second or 0)
        for before, after in pairwise(plays)
        if before.period == after.period and before.second != after.second
    )
    if forwards[False] >= 3 and forwards[False] > 4 * forwards[True]:
        raise rows.error(0, "clock", "starts a countdown; give time elapsed, earliest first")


LAYOUT = Layout(
    name="hockeytui's own CSV",
    required=("game_id", "home_team", "away_team", "period", "clock", "team", "event", "player"),
    optional=(
        "date", "league", "season", "playoffs", "name", "position", "number", "opponent", "assist1",
        "assist2", "x", "y", "detail", "minutes", "penalty_shot", "end", "home_on_ice", "away_on_ice",
        "home_skaters", "away_skaters",
    ),
    identify=_identify,
    fill=_fill,
    subject="event",
    game=("game_id",),
    date="date",
    aliases={"seconds": "clock", "player_id": "player", "player_name": "name"},
)  # fmt: skip
