"""The play-by-play of the R package hockeyR, and of sportsdataverse (fastRhockey), which follows it."""

from store import record as kinds
from store.files.tables import cells
from store.files.tables.layout import Layout
from store.files.tables.rows import Rows
from store.readers.nhl import archived_feed
from store.readers.nhl.common import nhl_record, shot_type, team_cell
from store.readers.scrapers import scraped_plays
from store.readers.scrapers.hockeyr_players import GLOSSARY, NAMED_IDS, ON_ICE, HockeyrPlayers
from store.readers.scrapers.line_changes import Change, shifts_from_changes, untimed_rows
from store.readers.scrapers.scraped_plays import player_id, report_fault
from store.record import GameRecord, Manpower, Play

_TYPES = {cells.key(name): kind for name, kind in archived_feed.TYPES.items()}
_TYPES |= {"shotongoal": kinds.SHOT, "stoppage": kinds.STOPPAGE}
_SHOOTOUT = frozenset({"shootout", "so"})
_FINISHED = frozenset({"", "final", "off"})
_SEVERITIES = {
    "benchminor": kinds.BENCH_MINOR,
    "penaltyshot": kinds.PENALTY_SHOT,
    "match": kinds.MATCH_PENALTY,
}
_SEVERITIES |= {"ben": kinds.BENCH_MINOR, "ps": kinds.PENALTY_SHOT}
_BYSTANDERS = frozenset({"goalie", "servedby", "unknown"})
_WITH_OPPONENT = frozenset({kinds.FACEOFF, kinds.HIT, kinds.PENALTY, kinds.BLOCKED_SHOT})


def _is_sportsdataverse(rows: Rows) -> bool:
    return "home_abbreviation" not in rows


def _identify(rows: Rows) -> GameRecord:
    source, priority = ("sportsdataverse", 16) if _is_sportsdataverse(rows) else ("hockeyr", 15)
    return nhl_record(source, rows.needed("game_id", cells.identifier), priority)


def _fill(rows: Rows, record: GameRecord) -> None:
    suffix = "abbr" if _is_sportsdataverse(rows) else "abbreviation"
    record.home = rows.needed(f"home_{suffix}", team_cell)
    record.away = rows.needed(f"away_{suffix}", team_cell)
    record.date = day.isoformat() if (day := rows.date("game_date")) else None
    sides = {"HOME": True, "AWAY": False, record.home: True, record.away: False}
    teams = zip(rows.read("event_team_type", team_cell), rows.read("event_team_abbr", team_cell), strict=True)
    homes = [sides.get(side, sides.get(team)) for side, team in teams]
    periods = rows.periods("period")
    seconds = rows.seconds("period_seconds")
    plays = {
        row: Play(periods[row], seconds[row], kind, homes[row])
        for row, kind in scraped_plays.play_types(rows, "event_type", _TYPES, record).items()
    }
    _add_actors(rows, plays)
    _add_details(rows, plays)

    players = HockeyrPlayers(rows, {True: record.home, False: record.away})
    players.place_changed_ids(homes)
    for play in plays.values():  # before any name is looked up, as their sides tell namesakes apart
        if play.type in (kinds.FACEOFF, kinds.HIT) and play.home is not None:
            players.place(play.other, not play.home)
        if play.type != kinds.BLOCKED_SHOT:
            players.place(play.player, play.home)
    changes = list(map(Change, periods, seconds, players.changed("on", homes), players.changed("off", homes)))
    has_changes = any(change.coming for change in changes)
    _add_line_ups(rows, plays, players, has_changes)
    record.shifts = shifts_from_changes(changes, players.people)
    report_fault(
        record, rows, untimed_rows(changes), "period_seconds", "leaves the time of a line change unknown"
    )
    record.plays = scraped_plays.in_order(plays, rows.read("event_idx", cells.whole))
    _add_roster(rows, record, players)
    if set(rows.read("game_state", lambda cell: cells.key(cells.text(cell)))) <= _FINISHED:
        record.home_goals = _final_score(rows, plays, "home")
        record.away_goals = _final_score(rows, plays, "away")


def _final_score(rows: Rows, plays: dict[int, Play], side: str) -> int | None:
    """The stated final can lack an overtime goal that the running score has."""
    finals = {score for score in rows.read(f"{side}_final", cells.whole) if score is not None}
    if len(finals) != 1:
        return None
    running = rows.read(f"{side}_score", cells.whole)
    in_play = [row for row, play in plays.items() if play.second and not play.shootout]
    return max([*finals, *(running[row] or 0 for row in in_play)])


def _add_roster(rows: Rows, record: GameRecord, players: HockeyrPlayers) -> None:
    unused = players.without_id - {shift.player for shift in record.shifts} if record.shifts else set()
    record.roster = [person for person in players.people.values() if person.id not in unused]
    if without_id := sorted(players.without_id - unused):
        record.repairs["players known by name only"] = len(without_id)
        record.notes.append(f"the file gives no id for {', '.join(without_id)}, so the name stands for one")
    for name, (column, cell) in players.doubtful.items():
        cause = f"does not say which of two players named {name} is meant"
        report_fault(record, rows, [rows.raw(column).index(cell)], column, cause)


def _add_line_ups(rows: Rows, plays: dict[int, Play], players: HockeyrPlayers, has_changes: bool) -> None:
    """The lists and counts of skaters were made from the changes, so they are no check on them."""
    home_line_ups = players.on_ice(True, by_name=not has_changes)
    away_line_ups = players.on_ice(False, by_name=not has_changes)
    home_counts = rows.read("home_skaters", cells.whole)
    away_counts = rows.read("away_skaters", cells.whole)
    home_goalies_in = rows.read("home_goalie_in", cells.flag)
    away_goalies_in = rows.read("away_goalie_in", cells.flag)
    for row, play in plays.items():
        home = home_line_ups[row]
        away = away_line_ups[row]
        home_skaters = home_counts[row]
        away_skaters = away_counts[row]
        home_goalie = home_goalies_in[row]
        away_goalie = away_goalies_in[row]
        if not has_changes:
            play.home_on_ice = home.players
            play.away_on_ice = away.players
        if home_skaters is None or away_skaters is None:
            continue
        play.penalty_shot |= play.type in kinds.UNBLOCKED and {home_skaters, away_skaters} == {0, 1}
        if home_goalie is not None and away_goalie is not None:  # from the NHL's own situation code
            play.manpower = Manpower(home_skaters, away_skaters, home_goalie, away_goalie)
        elif not has_changes:
            play.manpower = Manpower(
                home_skaters - home.repeats,
                away_skaters - away.repeats,
                bool(home.goalie) if home.players else home_skaters < 6,
                bool(away.goalie) if away.players else away_skaters < 6,
            )


def _add_actors(rows: Rows, plays: dict[int, Play]) -> None:
    ids = [rows.read(f"event_player_{n}_id", player_id) for n in (1, 2, 3)]
    roles = [rows.read(f"event_player_{n}_type", cells.key) for n in (1, 2, 3)]
    goalies = rows.read("event_goalie_id", player_id)
    for row, play in plays.items():
        first, second, third = (None if roles[n][row] in _BYSTANDERS else ids[n][row] for n in range(3))
        play.player = first
        play.goalie = goalies[row]
        if play.type in _WITH_OPPONENT:
            play.other = second
        if play.type == kinds.GOAL:
            play.assists = tuple(player for player in (second, third) if player and player != play.goalie)
        elif play.type == kinds.BLOCKED_SHOT:
            if roles[0][row] == "blocker":
                play.player, play.other = second, first
            if _is_sportsdataverse(rows) and play.home is not None:
                play.home = not play.home


def _add_details(rows: Rows, plays: dict[int, Play]) -> None:
    xs = rows.numbers("x")
    ys = rows.numbers("y")
    details = rows.read("secondary_type", cells.text)
    period_types = rows.read("period_type", cells.key)
    minutes = rows.read("penalty_minutes", cells.whole)
    severities = rows.read("penalty_severity", cells.key)
    names = rows.read("event_player_1_name", cells.text)
    for row, play in plays.items():
        play.x = xs[row]
        play.y = ys[row]
        play.shootout = period_types[row] in _SHOOTOUT
        if play.type in kinds.ATTEMPTS:
            play.penalty_shot = cells.key(details[row]) == "penaltyshot"
            play.detail = "" if play.penalty_shot else shot_type(details[row])
        elif play.type == kinds.PENALTY:
            play.minutes = minutes[row] or 0
            play.severity = _SEVERITIES.get(severities[row], "")
            wording = cells.tidy(f"{rows.raw('description')[row]} {details[row]}")
            scraped_plays.judge_penalty(play, wording, names[row])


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
            "penalty_severity", "description", "period_type", "game_state", "home_final", "away_final",
            "home_score", "away_score", *(column for pair in NAMED_IDS for column in pair),
            *(f"event_player_{n}_type" for n in (1, 2, 3)),
            *(slot + suffix for slots in ON_ICE.values() for slot in slots for suffix in ("", "_id")),
        ),
        identify=_identify,
        fill=_fill,
        subject="event_type",
        game=("game_id",),
        date="game_date",
        glossary=GLOSSARY,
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
