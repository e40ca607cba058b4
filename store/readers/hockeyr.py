"""The play-by-play of the R package hockeyR, and of sportsdataverse (fastRhockey), which follows it."""

from store import record as kinds
from store.readers import nhl_archived_feed
from store.readers.hockeyr_players import (
    NAMED_IDS,
    ON_ICE,
    Players,
    player_id,
    player_ids,
    shifts_from_changes,
)
from store.readers.nhl_common import nhl_record, shot_type, team_cell
from store.record import GameRecord, Manpower, Play
from store.tables import cells
from store.tables.layout import Layout
from store.tables.rows import Rows

_TYPES = {cells.key(name): kind for name, kind in nhl_archived_feed.TYPES.items()}
_TYPES |= {"shotongoal": kinds.SHOT, "stoppage": kinds.STOPPAGE}
_SHOOTOUT = 5
_BYSTANDERS = frozenset({"goalie", "servedby", "unknown"})
_WITH_OPPONENT = frozenset({kinds.FACEOFF, kinds.HIT, kinds.PENALTY, kinds.BLOCKED_SHOT})


def _is_sportsdataverse(rows: Rows) -> bool:
    return "home_abbreviation" not in rows


def _identify(rows: Rows) -> GameRecord:
    source, priority = ("sportsdataverse", 16) if _is_sportsdataverse(rows) else ("hockeyr", 15)
    return nhl_record(source, rows.needed("game_id", cells.identifier), priority)


def _fill(rows: Rows, record: GameRecord) -> None:
    suffix = "abbr" if _is_sportsdataverse(rows) else "abbreviation"
    record.home, record.away = (
        rows.needed(f"home_{suffix}", team_cell),
        rows.needed(f"away_{suffix}", team_cell),
    )
    record.date = day.isoformat() if (day := rows.date("game_date")) else None
    sides = {"HOME": True, "AWAY": False, record.home: True, record.away: False}
    teams = zip(rows.read("event_team_type", team_cell), rows.read("event_team_abbr", team_cell), strict=True)
    homes = [sides.get(side, sides.get(team)) for side, team in teams]
    clock = list(zip(rows.periods("period"), rows.seconds("period_seconds"), strict=True))
    in_play = [row for row, (period, _) in enumerate(clock) if period != _SHOOTOUT or record.playoffs]
    plays = _plays(rows, in_play, clock, homes)

    players = Players(rows)
    for column in ("ids_on", "ids_off"):
        for changed, home in zip(rows.read(column, player_ids), homes, strict=True):
            for player in changed:
                players.place(player, home)
    for play in plays.values():
        if play.type != kinds.BLOCKED_SHOT:
            players.place(play.player, play.home)
    (home_lists, home_goalies), (away_lists, away_goalies) = players.on_ice(True), players.on_ice(False)
    in_order = sorted(in_play, key=lambda row: (clock[row][0], clock[row][1] or 0))
    record.shifts = shifts_from_changes(rows, in_order, clock, players.people)

    skaters = list(
        zip(rows.read("home_skaters", cells.whole), rows.read("away_skaters", cells.whole), strict=True)
    )
    reported = list(
        zip(rows.read("home_goalie_in", cells.flag), rows.read("away_goalie_in", cells.flag), strict=True)
    )
    for row, play in plays.items():
        (home_skaters, away_skaters), (home_goalie, away_goalie) = skaters[row], reported[row]
        play.penalty_shot |= play.type in kinds.UNBLOCKED and skaters[row] in ((1, 0), (0, 1))
        if not record.shifts:
            play.home_on_ice, play.away_on_ice = home_lists[row], away_lists[row]
        if home_skaters is None or away_skaters is None:
            continue
        if home_goalie is not None and away_goalie is not None:
            play.manpower = Manpower(home_skaters, away_skaters, home_goalie, away_goalie)
        elif not record.shifts:  # otherwise it was counted from them, and would be no check on them
            home_goalie = bool(home_goalies[row]) if home_lists[row] else home_skaters < 6
            away_goalie = bool(away_goalies[row]) if away_lists[row] else away_skaters < 6
            play.manpower = Manpower(home_skaters, away_skaters, home_goalie, away_goalie)
    record.plays = _in_order(plays, rows.read("event_idx", cells.whole))
    record.roster = [
        one for one in players.people.values() if not (record.shifts and one.id in players.without_id)
    ]
    if not record.shifts:
        record.repairs["players known by name only"] = len(players.without_id)


def _in_order(plays: dict[int, Play], numbers: list[int | None]) -> list[Play]:
    """The clock cannot order the plays of one second, and the file's rows may have been sorted."""
    if any(numbers[row] is None for row in plays):
        return list(plays.values())
    return [plays[row] for row in sorted(plays, key=lambda row: numbers[row] or 0)]


def _plays(
    rows: Rows, in_play: list[int], clock: list[tuple[int, float | None]], homes: list[bool | None]
) -> dict[int, Play]:
    types, details = rows.read("event_type", cells.key), rows.read("secondary_type", cells.text)
    ids = [rows.read(f"event_player_{n}_id", player_id) for n in (1, 2, 3)]
    roles = [rows.read(f"event_player_{n}_type", cells.key) for n in (1, 2, 3)]
    goalies, minutes = rows.read("event_goalie_id", player_id), rows.read("penalty_minutes", cells.whole)
    xs, ys, severities = rows.numbers("x"), rows.numbers("y"), rows.read("penalty_severity", cells.key)
    plays = {}
    for row in in_play:
        if (kind := _TYPES.get(types[row])) is None:
            continue
        first, second, third = (None if roles[n][row] in _BYSTANDERS else ids[n][row] for n in range(3))
        play = plays[row] = Play(
            *clock[row], kind, homes[row], first, x=xs[row], y=ys[row], goalie=goalies[row]
        )
        play.minutes = minutes[row] or 0
        if severities[row] == "benchminor":
            play.player = None  # whoever is named only served it
        if kind in _WITH_OPPONENT:
            play.other = second
        if kind == kinds.GOAL:
            play.assists = tuple(player for player in (second, third) if player and player != play.goalie)
        elif kind == kinds.BLOCKED_SHOT:
            if roles[0][row] == "blocker":
                play.player, play.other = second, first
            if _is_sportsdataverse(rows) and play.home is not None:
                play.home = not play.home
        if kind in kinds.ATTEMPTS:
            play.penalty_shot = cells.key(details[row]) == "penaltyshot"
            play.detail = "" if play.penalty_shot else shot_type(details[row])
    return plays


def _layout(name: str, teams: tuple[str, ...], optional: tuple[str, ...]) -> Layout:
    return Layout(
        name=name,
        required=(
            "game_id", "event_type", "period", "period_seconds", "event_player_1_id", "event_player_2_id",
            "x", "y", *teams,
        ),
        optional=(
            *optional, "game_date", "secondary_type", "penalty_minutes", "ids_on", "ids_off", "players_on",
            "event_idx", "players_off", "home_skaters", "away_skaters", "home_goalie_in", "away_goalie_in",
            "penalty_severity", *(column for pair in NAMED_IDS for column in pair),
            *(f"event_player_{n}_type" for n in (1, 2, 3)),
            *(slot + suffix for slots in ON_ICE.values() for slot in slots for suffix in ("", "_id")),
        ),
        identify=_identify,
        fill=_fill,
        subject="event_type",
        game=("game_id",),
        date="game_date",
        glossary=NAMED_IDS,
        game_may_be_blank=True,
    )  # fmt: skip


HOCKEYR = _layout(
    "hockeyR's play-by-play",
    ("home_abbreviation", "away_abbreviation", "event_team_type"),
    ("event_team_abbr",),
)
SPORTSDATAVERSE = _layout(
    "sportsdataverse's play-by-play", ("home_abbr", "away_abbr", "event_team_abbr"), ("event_team_type",)
)
