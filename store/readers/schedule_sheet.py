"""A table of games to come: fastRhockey's schedule, or any sheet of dates and teams."""

from collections import Counter

from store.errors import UnrecognisedFile
from store.files.tables import cells
from store.files.tables.dates import read_date
from store.files.tables.layout import Layout
from store.files.tables.rows import Rows
from store.labels import split_nhl_game_id
from store.league_facts import POSTPONED, Fixture, LeagueFacts
from store.readers.nhl.schedules import known_team, nhl_fixtures, state_of

_NO_DATE = ("tbd", "tba", "tbc", "ppd", "postponed")
_MOST_MEETINGS_A_DAY = 2


def _fill(rows: Rows, facts: LeagueFacts) -> None:
    def day(cell: str) -> str:
        found = None if cells.key(cell) in _NO_DATE else read_date(cell, rows.table.day_first)
        return found.isoformat() if found else ""

    columns = (
        rows.read("game_id", lambda cell: cells.identifier(cell) or ""),
        rows.read("date", day),
        rows.read("away", lambda cell: known_team(cells.text(cell))),
        rows.read("home", lambda cell: known_team(cells.text(cell))),
        rows.read("state", state_of),
        rows.read("league", cells.text),
        rows.read("season", cells.text),
        rows.read("playoffs", lambda cell: bool(cells.flag(cell))),
    )
    fixtures = [Fixture(*row) for row in zip(*columns, strict=True)]
    meetings = Counter(
        (one.date, one.away, one.home) for one in fixtures if one.date and one.away and one.home
    )
    if max(meetings.values(), default=0) > _MOST_MEETINGS_A_DAY:
        raise UnrecognisedFile("a table with dates and teams, but with many rows to a game, so no schedule")
    for row, fixture in enumerate(fixtures):
        if fixture.home and fixture.home.casefold() == fixture.away.casefold():
            raise rows.error(row, "away", "is the home team too")
        if split_nhl_game_id(fixture.game_id) and fixture.league.upper() in ("", "NHL"):
            facts.fixtures += nhl_fixtures([fixture])
        else:
            facts.fixtures.append(fixture if fixture.date else fixture._replace(state=POSTPONED))


LAYOUT = Layout(
    name="a schedule",
    required=("date", "away", "home"),
    optional=("game_id", "state", "league", "season", "playoffs"),
    identify=lambda _: LeagueFacts(),
    fill=_fill,
    subject="home",
    date="date",
    aliases={
        "game_date": "date",
        "away_team_abbr": "away",
        "away_team": "away",
        "visitor": "away",
        "visiting_team": "away",
        "home_team_abbr": "home",
        "home_team": "home",
        "game_state": "state",
        "status": "state",
    },
)
