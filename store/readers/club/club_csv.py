"""Our own CSV, for a club that tracks its games. docs/own-games.md describes it."""

from collections.abc import Sequence

from store import record as kinds
from store.files.tables import cells
from store.files.tables.layout import Layout
from store.files.tables.rows import SHOOTOUT_PERIOD, Rows
from store.labels import PERIOD_SECONDS, season_label, season_start
from store.readers.club import club_actions, club_units
from store.readers.club.club_actions import ROSTER, SHIFT
from store.readers.club.club_players import NamedPlayers, is_the_bench, named_players, read_roster
from store.readers.nhl.common import shot_type
from store.readers.running_score import final_goals
from store.record import GameRecord, Manpower, Play, Shift

LEAGUE = "Club"
_OUTCOMES = {"complete": True, "completed": True, "incomplete": False, "failed": False}


def _source(events: set[str]) -> str:
    """A game's plays, shifts and roster may each have a file of their own."""
    if events - {SHIFT, ROSTER}:
        return "csv"
    return "csv-shifts" if SHIFT in events else "csv-roster"


def _identify(rows: Rows) -> GameRecord:
    source = _source(set(rows.read("event", cells.word)))
    record = GameRecord(source, rows.needed("game_id", cells.identifier), default_league=LEAGUE)
    record.league = rows.single("league", cells.text)
    record.season = rows.single("season", cells.identifier)
    record.priority = int(source == "csv-roster")  # its names come first
    record.playoffs = bool(rows.single("playoffs", cells.flag))
    if day := rows.date("date"):
        record.date = day.isoformat()
        record.default_season = season_label(season_start(day, False))
    return record


def _fill(rows: Rows, record: GameRecord) -> None:
    homes = _sides(rows, record)
    named = named_players(rows)
    record.roster = read_roster(rows, named, homes)
    clocks = club_units.read_clocks(rows, record)
    plays = _plays(rows, named, homes, clocks.starts)
    ends = club_units.settle_direction_of_time(rows, plays, clocks.ends, record)
    club_actions.apply_outcomes(rows, plays, record)
    club_units.settle_locations(rows, plays, record)
    for row, (play, end) in enumerate(zip(plays, ends, strict=True)):
        if play.type == ROSTER:
            continue
        _check_row(rows, row, play)
        if play.type != SHIFT:
            record.plays.append(play)
        elif not play.shootout:
            record.shifts.append(_shift(rows, row, play, end, record))
    club_units.check_clock(rows, [play for play in plays if play.type != ROSTER and not play.shootout])
    _read_final_score(rows, plays, record)
    club_actions.report_look_alikes(rows, [play.type for play in plays], record)
    kept = club_actions.without_shots_of_goals(record.plays)
    if folded := len(record.plays) - len(kept):
        record.repairs["shot rows folded into their goals"] = folded
    record.plays = kept
    record.notes += rows.notes


def _sides(rows: Rows, record: GameRecord) -> list[bool | None]:
    record.home = rows.needed("home_team", cells.identifier)
    record.away = rows.needed("away_team", cells.identifier)
    if record.home.casefold() == record.away.casefold():
        raise rows.error(0, "away_team", "is also the home team")
    sides = {"": None, "home": True, "away": False}
    sides |= {record.home.casefold(): True, record.away.casefold(): False}

    def side(cell: str) -> bool | None:
        if (team := (cells.identifier(cell) or "").casefold()) not in sides:
            raise ValueError(f"is neither {record.home} nor {record.away}")
        return sides[team]

    return rows.read("team", side)


def _plays(
    rows: Rows, named: NamedPlayers, homes: list[bool | None], seconds: list[float | None]
) -> list[Play]:
    """One for each row, also for those that are a shift or describe a player."""
    actions = rows.read("event", club_actions.read_action)
    assists = zip(named.roles["assist1"], named.roles["assist2"], strict=True)
    columns: dict[str, Sequence[object]] = {
        "other": named.roles["opponent"],
        "x": rows.numbers("x"),
        "y": rows.numbers("y"),
        "detail": rows.read("detail", lambda cell: shot_type(cells.text(cell))),
        "assists": [tuple(filter(None, pair)) for pair in assists],
        "minutes": rows.read("minutes", lambda cell: cells.whole(cell) or 0),
        "manpower": _manpower(rows),
        "penalty_shot": rows.read("penalty_shot", lambda cell: bool(cells.flag(cell))),
        "receiver": named.roles["receiver"],
        "target_x": rows.numbers("target_x"),
        "target_y": rows.numbers("target_y"),
        "completed": rows.read_or_note("completed", _completed),
        "shootout": rows.in_shootout("period"),
        **named.line_ups,
    }
    types = [action.type for action in actions]
    plays = list(map(Play, rows.periods("period"), seconds, types, homes, named.roles["player"]))
    for field, values in columns.items():
        for play, value in zip(plays, values, strict=True):
            setattr(play, field, value)
    for row, (play, action) in enumerate(zip(plays, actions, strict=True)):
        if play.shootout or action.shootout:
            play.shootout = True
            play.period = SHOOTOUT_PERIOD
            play.second = 0
        if play.type == kinds.PENALTY:
            play.severity = _severity(rows, row, play)
        elif play.type in kinds.ATTEMPTS and cells.key(rows.raw("detail")[row]) == "penaltyshot":
            play.penalty_shot = True
    return plays


def _completed(cell: str) -> bool | None:
    outcome = cells.word(cell)
    return _OUTCOMES[outcome] if outcome in _OUTCOMES else cells.flag(cell)


def _severity(rows: Rows, row: int, penalty: Play) -> str:
    if penalty.penalty_shot:
        return kinds.PENALTY_SHOT
    stated = club_actions.severity(rows.raw("event")[row], rows.raw("detail")[row])
    return stated or (kinds.BENCH_MINOR if is_the_bench(rows.raw("player")[row]) else "")


def _manpower(rows: Rows) -> list[Manpower | None]:
    """Six skaters mean an empty net."""
    skaters = zip(rows.read("home_skaters", cells.whole), rows.read("away_skaters", cells.whole), strict=True)
    return [Manpower(home, away, home < 6, away < 6) if home and away else None for home, away in skaters]


def _check_row(rows: Rows, row: int, play: Play) -> None:
    if play.period < 1:
        raise rows.error(row, "period", "is not a period")
    if play.second is None or not 0 <= play.second <= PERIOD_SECONDS:
        raise rows.error(row, "clock", "is not a time within a period, from 0:00 to 20:00")
    if play.home is None and play.type not in kinds.MARKERS:
        raise rows.error(row, "team", "does not say whose action it is")


def _shift(rows: Rows, row: int, play: Play, end: float | None, record: GameRecord) -> Shift:
    if end is None or end < (play.second or 0):
        raise rows.error(row, "end", "is not a time after the shift's start")
    if play.player is None:
        record.faults.append(f"{rows.place(row)}: the shift has no player")
    return Shift("home" if play.home else "away", play.player, play.period, play.second, end)


def _read_final_score(rows: Rows, plays: list[Play], record: GameRecord) -> None:
    """The columns hold the final score, or the score so far."""
    home = rows.read_or_note("home_goals", cells.whole)
    away = rows.read_or_note("away_goals", cells.whole)
    if len(stated := set(zip(home, away, strict=True)) - {(None, None)}) == 1:
        record.home_goals, record.away_goals = stated.pop()
        return
    at_goals = [(home[row], away[row]) for row, play in enumerate(plays) if play.type == kinds.GOAL]
    before_the_goal = (0, 0) in at_goals
    record.home_goals = final_goals(home, plays, True, before_the_goal)
    record.away_goals = final_goals(away, plays, False, before_the_goal)


LAYOUT = Layout(
    name="hockeytui's own CSV",
    required=("game_id", "home_team", "away_team", "period", "clock", "team", "event", "player"),
    optional=(
        "date", "league", "season", "playoffs", "name", "position", "number", "opponent", "assist1",
        "assist2", "x", "y", "detail", "minutes", "penalty_shot", "end", "home_on_ice", "away_on_ice",
        "home_skaters", "away_skaters", "home_goals", "away_goals", "birth_date", "shoots", "receiver",
        "target_x", "target_y", "completed", "units", *club_actions.OUTCOME_COLUMNS,
        *club_actions.ON_GOAL_COLUMNS,
    ),
    identify=_identify,
    fill=_fill,
    subject="event",
    game=("game_id",),
    date="date",
    aliases={
        "seconds": "clock", "player_id": "player", "player_name": "name", "home_score": "home_goals",
        "away_score": "away_goals", "date_of_birth": "birth_date",
    },
)  # fmt: skip
