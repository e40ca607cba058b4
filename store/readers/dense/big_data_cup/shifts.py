"""The Big Data Cup's shifts. Until 2025 one cell names the game; from 2026 each team has a column."""

from store.files.tables import cells
from store.files.tables.layout import Layout
from store.files.tables.rows import Rows
from store.labels import PERIOD_SECONDS
from store.readers.dense.big_data_cup import games
from store.readers.dense.big_data_cup.people import Mention, find_people, read_labels
from store.record import GameRecord, Shift


def _teams_in_name(cell: str) -> tuple[str, str] | None:
    """Home and away, from `2023-12-14 - Women - United States at Women - Canada`."""
    if not cells.text(cell):
        return None
    away, at, home = cells.text(cell).partition(" at ")
    if not at:
        raise ValueError("does not name a game, as `2024-10-13 - Team B at Team A` does")
    return games.team_name(home), games.team_name(away)


def _identify(rows: Rows) -> GameRecord:
    teams = rows.needed("game_name", _teams_in_name) if "game_name" in rows else games.home_and_away(rows)
    return games.new_record(rows, "big-data-cup-shifts", *teams)


def _fill(rows: Rows, record: GameRecord) -> None:
    homes = games.read_sides(rows, "Team", record)
    [labels] = read_labels(rows, "Player")
    players = list(map(Mention, labels, homes))
    people = find_people(players, [], record)
    record.roster = list(people.values())
    record.keeps_overlaps = True

    periods = rows.periods("period")
    starts = rows.seconds("start_clock")
    ends = rows.seconds("end_clock")
    # A goalie's shift may run from 20:00 to 0:00 in an overtime of five minutes, so starts there mislead.
    lengths = games.period_lengths(
        (period, 0 if (start, end) == (PERIOD_SECONDS, 0) else start)
        for period, start, end in zip(periods, starts, ends, strict=True)
    )
    for player, period, start, end in zip(players, periods, starts, ends, strict=True):
        person = people.get(player)
        shift = Shift(
            "home" if player.home else "away",
            person.id if person else None,
            period,
            _elapsed(start, lengths[period]),
            _elapsed(end, lengths[period]),
        )
        record.shifts.append(shift)


def _elapsed(left: float | None, length: int) -> float | None:
    return None if left is None else max(length - left, 0)


def _layout(years: str, game: tuple[str, ...]) -> Layout:
    return Layout(
        name=f"the Big Data Cup's shifts of {years}",
        required=("game_date", *game, "Team", "Player", "period", "start_clock", "end_clock"),
        optional=(),
        identify=_identify,
        fill=_fill,
        subject="start_clock",
        game=("game_date", *game),
        date="game_date",
        aliases={"Date": "game_date", "team_name": "Team", "player_name": "Player", "Player_Id": "Player"},
    )


LAYOUTS = (_layout("2024 and 2025", ("game_name",)), _layout("2026", ("Home Team", "Away Team")))
