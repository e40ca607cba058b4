"""The events and the shifts that the Python package hockey_scraper writes."""

import re

from store import record as kinds
from store.files.tables import cells
from store.files.tables.layout import Layout
from store.files.tables.rows import Rows
from store.labels import PLAYOFFS, season_start
from store.readers.nhl.common import nhl_record, shot_type, team_cell
from store.readers.scrapers import scraped_plays
from store.readers.scrapers.hockey_scraper_players import (
    GOALIES,
    SLOTS,
    guess_positions,
    read_goalies,
    read_line_ups,
)
from store.readers.scrapers.scraped_plays import player_name
from store.record import GameRecord, Manpower, Person, Play, Shift

_MINUTES = re.compile(r"\((\d{1,2}) min\)|\((maj)\)", re.IGNORECASE)


def _identify(rows: Rows, source: str, priority: int) -> GameRecord:
    number = rows.needed("Game_Id", cells.identifier)
    day = rows.date("Date")
    if not re.fullmatch(r"0?[1-4]\d{4}|\d{10}", number):
        raise rows.error(0, "Game_Id", "is not a game's number, such as 20587")
    if len(number) < 10:
        if day is None:
            raise rows.error(0, "Date", "leaves the season unknown")
        number = f"{season_start(day, int(number[-5]) == PLAYOFFS)}{number:0>6}"
    record = nhl_record(source, number, priority)
    record.date = day.isoformat() if day else None
    return record


def _fill_events(rows: Rows, record: GameRecord) -> None:
    record.home = rows.needed("Home_Team", team_cell)
    record.away = rows.needed("Away_Team", team_cell)
    people: dict[str, Person] = {}
    line_ups = {home: read_line_ups(rows, home, people, record) for home in (True, False)}
    goalies = {home: read_goalies(rows, home, people, line_ups[home]) for home in (True, False)}
    for home in (True, False):
        guess_positions(people, line_ups[home], goalies[home])
    plays = _plays(rows, record, people)
    for row, play in plays.items():
        play.home_on_ice = line_ups[True][row]
        play.away_on_ice = line_ups[False][row]
        play.manpower = _manpower(play, goalies[True][row], goalies[False][row])
        if play.type in kinds.UNBLOCKED and play.home is not None:
            play.goalie = goalies[not play.home][row]
    record.roster = list(people.values())
    record.plays = list(plays.values())
    scraped_plays.take_final_score(record, rows, "Event", "Home_Score", "Away_Score")


def _plays(rows: Rows, record: GameRecord, people: dict[str, Person]) -> dict[int, Play]:
    """The play of each row that has one. Those whom the plays name are added to `people`."""
    ids = [rows.read(f"p{n}_ID", cells.identifier) for n in (1, 2, 3)]
    names = [rows.read(f"p{n}_name", player_name) for n in (1, 2, 3)]
    for players, their_names in zip(ids, names, strict=True):
        for player, name in dict(zip(players, their_names, strict=True)).items():
            if player:
                people.setdefault(player, Person(player, name))
    sides = {record.home: True, record.away: False}
    teams = rows.read("Ev_Team", team_cell)
    details = rows.read("Type", cells.text)
    descriptions = rows.raw("Description")
    periods = rows.periods("Period")
    seconds = rows.seconds("Seconds_Elapsed")
    xs = rows.numbers("xC")
    ys = rows.numbers("yC")
    shootout = scraped_plays.shootout_period(rows, "Event", periods)
    plays = {}
    for row, kind in scraped_plays.play_types(rows, "Event", scraped_plays.REPORT_TYPES, record).items():
        first = ids[0][row]
        second = ids[1][row]
        third = ids[2][row]
        play = Play(periods[row], seconds[row], kind, sides.get(teams[row]), first, second, xs[row], ys[row])
        play.shootout = play.period == shootout
        if kind == kinds.BLOCKED_SHOT:
            play.player, play.other = second, first
        elif kind == kinds.GOAL:
            play.other = None
            play.assists = tuple(filter(None, (second, third)))
        elif kind == kinds.PENALTY:
            wording = cells.tidy(f"{descriptions[row]} {details[row]}")
            if minutes := _MINUTES.search(wording):
                play.minutes = int(minutes[1] or 5)
            scraped_plays.judge_penalty(play, wording, names[0][row])
        if kind in kinds.ATTEMPTS:
            play.detail = shot_type(details[row])
        if kind in kinds.UNBLOCKED:
            play.penalty_shot = "penalty shot" in cells.tidy(descriptions[row]).lower()
        plays[row] = play
    return plays


def _manpower(play: Play, home_goalie: str | None, away_goalie: str | None) -> Manpower:
    home_in_net = home_goalie in play.home_on_ice
    away_in_net = away_goalie in play.away_on_ice
    home_skaters = len(play.home_on_ice) - int(home_in_net)
    away_skaters = len(play.away_on_ice) - int(away_in_net)
    return Manpower(home_skaters, away_skaters, home_in_net, away_in_net)


def _fill_shifts(rows: Rows, record: GameRecord) -> None:
    players = rows.read("Player_Id", cells.identifier)
    names = dict(zip(players, rows.read("Player", player_name), strict=True))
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
        "Description", "Type", "p1_name", "p2_name", "p3_name", "Home_Score", "Away_Score",
        *(goalie + suffix for goalie in GOALIES.values() for suffix in ("", "_Id")),
        *(slot + suffix for slots in SLOTS.values() for slot in slots for suffix in ("", "_id")),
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
