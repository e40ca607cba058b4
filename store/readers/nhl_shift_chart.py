"""The NHL's shift charts."""

from collections import defaultdict

from msgspec import Struct

from store.errors import ReadError
from store.labels import NHL, clock_seconds
from store.readers.nhl_common import decode_json, nhl_record
from store.record import GameRecord, Person, Shift

SOURCE = "nhl-shift-chart"
EMPTY = "the shift chart is empty"
_SHIFT = 517  # other rows mark goals


class _Row(Struct, rename="camel", gc=False):
    game_id: int
    player_id: int | None
    period: int | None
    start_time: str | None
    end_time: str | None = None
    duration: str | None = None
    type_code: int | None = _SHIFT
    team_abbrev: str | None = None
    team_id: int | None = None
    first_name: str | None = None
    last_name: str | None = None


class _Chart(Struct, gc=False):
    data: list[_Row]
    league: str = NHL  # our own addition, by which a simulated league keeps itself apart


def read(data: bytes) -> list[GameRecord]:
    """A record for each game in the chart; a few stray rows of another game are dropped."""
    chart = decode_json(data, _Chart)
    if not chart.data:
        raise ReadError(EMPTY)
    games: dict[int, list[_Row]] = defaultdict(list)
    for row in chart.data:
        games[row.game_id].append(row)
    longest = max(map(len, games.values()))
    whole = {game_id: rows for game_id, rows in games.items() if len(rows) * 2 > longest}
    records = [_record(game_id, rows, chart.league) for game_id, rows in whole.items()]
    records[0].repairs = {"shifts of another game dropped": len(chart.data) - sum(map(len, whole.values()))}
    return records


def _record(game_id: int, rows: list[_Row], league: str) -> GameRecord:
    record = nhl_record(SOURCE, game_id, priority=10)
    record.league = league
    rows = [row for row in rows if row.type_code == _SHIFT and row.player_id]
    record.roster = [
        Person(str(player), f"{row.first_name or ''} {row.last_name or ''}".strip())
        for player, row in {row.player_id: row for row in rows}.items()
    ]
    record.shifts = [
        Shift(
            row.team_abbrev or str(row.team_id),
            str(row.player_id),
            row.period or 0,
            clock_seconds(row.start_time),
            clock_seconds(row.end_time),
            clock_seconds(row.duration),
        )
        for row in rows
    ]
    return record
