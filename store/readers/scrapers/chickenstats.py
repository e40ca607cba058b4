"""The play-by-play of the Python package chickenstats, whose `CHANGE` rows are the shifts."""

from store import record as kinds
from store.files.tables import cells
from store.files.tables.layout import Layout
from store.files.tables.rows import Rows
from store.readers.nhl.common import POSITIONS, nhl_record, shot_type, team_cell
from store.readers.scrapers import scraped_plays
from store.readers.scrapers.line_changes import SIDES, Change, shifts_from_changes, untimed_rows
from store.readers.scrapers.scraped_plays import player_ids, player_name
from store.record import GameRecord, Person, Play

_ACTORS = ("player_1", "player_2", "player_3")
_GROUPS = ("change_on", "change_off", "home_on", "away_on")
_WITH_OPPONENT = frozenset({kinds.FACEOFF, kinds.HIT, kinds.PENALTY, kinds.BLOCKED_SHOT})


def _identify(rows: Rows) -> GameRecord:
    return nhl_record("chickenstats", rows.needed("game_id", cells.identifier), priority=14)


def _player(cell: str) -> str | None:
    """Words such as `BENCH` and `REFEREE` can stand in place of an id."""
    player = scraped_plays.player_id(cell)
    return player if player and player.isdecimal() else None


def _fill(rows: Rows, record: GameRecord) -> None:
    record.home = rows.needed("home_team", team_cell)
    record.away = rows.needed("away_team", team_cell)
    record.date = day.isoformat() if (day := rows.date("game_date")) else None
    sides = {record.home: True, record.away: False}
    homes = [sides.get(team) for team in rows.read("event_team", team_cell)]
    people = _people(rows, homes)
    record.roster = list(people.values())

    periods = rows.periods("period")
    seconds = rows.seconds("period_seconds")
    coming = rows.read("change_on_api_id", player_ids)
    going = rows.read("change_off_api_id", player_ids)
    changes = list(map(Change, periods, seconds, coming, going))
    record.shifts = shifts_from_changes(changes, people)
    scraped_plays.report_fault(
        record, rows, untimed_rows(changes), "period_seconds", "leaves the time of a line change unknown"
    )

    types = scraped_plays.play_types(rows, "event", scraped_plays.REPORT_TYPES, record)
    shootout = scraped_plays.shootout_period(rows, "event", periods)
    xs = rows.numbers("coords_x")
    ys = rows.numbers("coords_y")
    plays = {
        row: Play(periods[row], seconds[row], kind, homes[row], x=xs[row], y=ys[row])
        for row, kind in types.items()
    }
    for play in plays.values():
        play.shootout = play.period == shootout
    _add_players(rows, plays, people)
    _add_details(rows, plays)
    _add_line_ups(rows, plays, with_skaters=not record.shifts)
    record.plays = scraped_plays.in_order(plays, rows.read("event_idx", cells.whole))
    scraped_plays.take_final_score(record, rows, "event", "home_score", "away_score")


def _people(rows: Rows, homes: list[bool | None]) -> dict[str, Person]:
    people: dict[str, Person] = {}

    def add(column: str, positions: list[str], sides: list[bool | None]) -> None:
        ids = [tuple(listed) for listed in rows.read(f"{column}_api_id", player_ids)]
        groups = zip(ids, rows.read(column, cells.text), positions, sides, strict=True)
        for players, names, codes, home in dict.fromkeys(groups):
            details = zip(players, _split(names, len(players)), _split(codes, len(players)), strict=True)
            for player, name, position in details:
                if player.isdecimal():
                    person = people.setdefault(player, Person(player, home=home))
                    person.name = person.name or player_name(name)
                    person.position = person.position or (position if position in POSITIONS else "")

    for column in ("change_on", "change_off"):
        add(column, rows.read(f"{column}_positions", cells.text), homes)
    for home, side in SIDES.items():
        add(f"{side}_on", rows.read(f"{side}_on_positions", cells.text), [home] * len(rows))
        add(f"{side}_goalie", ["G"] * len(rows), [home] * len(rows))
    for column in _ACTORS:
        add(column, rows.read(f"{column}_position", cells.text), [None] * len(rows))
    return people


def _split(cell: str, count: int) -> list[str]:
    """The items of a list that runs beside a list of ids; blanks if the two differ in length."""
    items = [item.strip(" []'\"") for item in cell.split(",")]
    return items if len(items) == count else [""] * count


def _add_players(rows: Rows, plays: dict[int, Play], people: dict[str, Person]) -> None:
    ids = [rows.read(f"{actor}_api_id", _player) for actor in _ACTORS]
    roles = [rows.read(f"{actor}_type", cells.key) for actor in _ACTORS]
    for row, play in plays.items():
        first, second, third = (None if roles[n][row] == "servedby" else ids[n][row] for n in range(3))
        play.player = first
        if play.type in _WITH_OPPONENT:
            play.other = second
        if play.type == kinds.GOAL:
            play.assists = tuple(filter(None, (second, third)))
        elif play.type == kinds.BLOCKED_SHOT and roles[0][row] != "shooter":
            # The row is the blocker's, who may be the shooter's own team-mate.
            play.player, play.other = second, first
            shooter = people.get(second or "")
            if shooter and shooter.home is not None:
                play.home = shooter.home
            elif play.home is not None:
                play.home = not play.home


def _add_details(rows: Rows, plays: dict[int, Play]) -> None:
    descriptions = rows.read("description", cells.text)
    shot_types = rows.read("shot_type", cells.text)
    offences = rows.read("penalty", cells.text)
    minutes = rows.read("penalty_length", cells.whole)
    names = rows.read("player_1", cells.text)
    for row, play in plays.items():
        if play.type in kinds.ATTEMPTS:
            play.detail = shot_type(shot_types[row])
            play.penalty_shot = "penalty shot" in descriptions[row].lower()
        elif play.type == kinds.PENALTY:
            play.minutes = minutes[row] or 0
            if names[row].upper() == "BENCH":
                play.severity = kinds.BENCH_MINOR
            scraped_plays.judge_penalty(play, f"{descriptions[row]} {offences[row]}", names[row])


def _add_line_ups(rows: Rows, plays: dict[int, Play], with_skaters: bool) -> None:
    """The lists were made from the shifts, so they matter only where the changes have been filtered out."""
    goalies = {home: rows.read(f"{side}_goalie_api_id", player_ids) for home, side in SIDES.items()}
    skaters = {home: rows.read(f"{side}_on_api_id", player_ids) for home, side in SIDES.items()}
    for row, play in plays.items():
        if play.type in kinds.UNBLOCKED and play.home is not None:
            play.goalie = next(iter(goalies[not play.home][row]), None)
        if with_skaters:
            play.home_on_ice = tuple(dict.fromkeys(skaters[True][row] + goalies[True][row]))
            play.away_on_ice = tuple(dict.fromkeys(skaters[False][row] + goalies[False][row]))


LAYOUT = Layout(
    name="chickenstats' play-by-play",
    required=(
        "game_id", "period", "period_seconds", "event", "event_team", "home_team", "away_team",
        "player_1_api_id", "player_2_api_id", "player_3_api_id", "coords_x", "coords_y",
    ),
    optional=(
        "game_date", "event_idx", "description", "shot_type", "penalty", "penalty_length", "home_score",
        "away_score", "home_goalie", "home_goalie_api_id", "away_goalie", "away_goalie_api_id",
        *(actor + suffix for actor in _ACTORS for suffix in ("", "_position", "_type")),
        *(group + suffix for group in _GROUPS for suffix in ("", "_api_id", "_positions")),
    ),
    identify=_identify,
    fill=_fill,
    subject="event",
    game=("game_id",),
    date="game_date",
)  # fmt: skip
