"""The dense feed of the Big Data Cup, tracked by Stathletes."""

import re

from store import record as kinds
from store.labels import PERIOD_SECONDS, season_label
from store.readers.nhl_common import season_start
from store.record import GameRecord, Manpower, Person, Play
from store.tables import cells
from store.tables.layout import Layout
from store.tables.rows import Rows

LEAGUE = "Big Data Cup"
_TYPES = {"play": "pass", "faceoff_win": kinds.FACEOFF, "penalty_taken": kinds.PENALTY}
_SHOT_RESULTS = {"blocked": kinds.BLOCKED_SHOT, "missed": kinds.MISSED_SHOT}
_SHOT_TYPES = {
    "wristshot": "wrist", "snapshot": "snap", "slapshot": "slap", "deflection": "deflected",
    "wraparound": "wrap-around",
}  # fmt: skip
_CENTRE_X, _CENTRE_Y = 100, 42.5
_OVERTIMES = (300, 600, PERIOD_SECONDS)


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


def _identify(rows: Rows) -> GameRecord:
    day = rows.date("game_date")
    home, away = rows.read("team_name", _team)[0], rows.read("opp_team_name", _team)[0]
    for column, value in (("game_date", day), ("team_name", home), ("opp_team_name", away)):
        if not value:
            raise rows.error(0, column, "leaves the game unknown")
    assert day is not None
    if not rows.read("venue", _at_home)[0]:
        home, away = away, home
    record = GameRecord("big-data-cup", f"{day} {away} at {home}", date=day.isoformat(), home=home, away=away)
    record.frame, record.default_league = "actor", LEAGUE
    record.default_season = season_label(rows.single("season_year", cells.whole) or season_start(day, False))
    return record


def _fill(rows: Rows, record: GameRecord) -> None:
    homes = [team.casefold() == record.home.casefold() for team in rows.read("team_name", _team)]
    events, periods = rows.read("event", cells.word), rows.periods("period")
    left = rows.seconds("clock_seconds")
    lengths = _period_lengths(periods, left)
    names, seconds = rows.read("player_name", cells.text), rows.read("player_name_2", cells.text)
    # A pass names its target; every other event names an opponent.
    sides = [home == (event == "play") for home, event in zip(homes, events, strict=True)]
    dressed = dict.fromkeys([*zip(names, homes, strict=True), *zip(seconds, sides, strict=True)])
    actors = set(zip(names, homes, strict=True))
    ids = {
        (name, home): f"{name} ({record.home if home else record.away})"
        if (name, not home) in actors
        else name
        for name, home in dressed
        if name and ((name, home) in actors or (name, not home) not in actors)
    }
    record.roster = [Person(player, name, home) for (name, home), player in ids.items()]

    xs, ys, situations = (
        rows.numbers("x_coord"),
        rows.numbers("y_coord"),
        rows.read("situation_type", _situation),
    )
    scored, results = rows.read("event_successful", cells.flag), rows.read("event_detail_1", cells.key)
    details = rows.read("event_type", cells.word)
    for row, (event, home, x, y, clock) in enumerate(zip(events, homes, xs, ys, left, strict=True)):
        second = None if clock is None else lengths[periods[row]] - clock
        play = Play(periods[row], second, _TYPES.get(event, event), home, ids.get((names[row], home)))
        if x is not None and y is not None:
            play.x, play.y = x - _CENTRE_X, y - _CENTRE_Y
        if play.type == kinds.SHOT:
            play.type = kinds.GOAL if scored[row] else _SHOT_RESULTS.get(results[row], kinds.SHOT)
            play.detail = _SHOT_TYPES.get(cells.key(details[row]), details[row])
        elif play.type in (kinds.FACEOFF, kinds.PENALTY):
            play.other = ids.get((seconds[row], not home))
        if situation := situations[row]:
            home_skaters, away_skaters = situation if home else situation[::-1]
            play.manpower = Manpower(home_skaters, away_skaters, home_skaters < 6, away_skaters < 6)
        record.plays.append(play)


def _period_lengths(periods: list[int], left: list[float | None]) -> dict[int, int]:
    """The clock counts down, and overtime lasts as long as the tournament says."""
    lengths = dict.fromkeys(periods, PERIOD_SECONDS)
    for overtime in (period for period in lengths if period > 3):
        start = max(clock or 0 for period, clock in zip(periods, left, strict=True) if period == overtime)
        lengths[overtime] = next((length for length in _OVERTIMES if length >= start), PERIOD_SECONDS)
    return lengths


LAYOUT = Layout(
    name="the Big Data Cup's CSV",
    required=(
        "game_date", "team_name", "opp_team_name", "venue", "period", "clock_seconds", "situation_type",
        "player_name", "event", "event_successful", "x_coord", "y_coord",
    ),
    optional=("season_year", "event_type", "player_name_2", "event_detail_1"),
    identify=_identify,
    fill=_fill,
    subject="event",
    game=("game_date", "team_name", "opp_team_name"),
    date="game_date",
    day_first=True,
)  # fmt: skip
