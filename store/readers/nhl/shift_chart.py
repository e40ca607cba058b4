"""The NHL's shift charts: as it serves them, in JSON, and with their rows saved as a table."""

from collections import Counter, defaultdict

from msgspec import Struct

from store.errors import ReadError
from store.files.tables import cells
from store.files.tables.layout import Layout
from store.files.tables.rows import Rows
from store.labels import NHL, clock_seconds
from store.readers.nhl.common import decode_json, nhl_record, team_cell
from store.record import GameRecord, Person, Shift

SOURCE = "nhl-shift-chart"
EMPTY = "the shift chart is empty"
_PRIORITY = 10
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
    if strays := len(chart.data) - sum(map(len, whole.values())):
        records[0].repairs["shifts of another game dropped"] = strays
    return records


def _record(game_id: int, rows: list[_Row], league: str) -> GameRecord:
    record = nhl_record(SOURCE, game_id, _PRIORITY)
    record.league = league
    rows = [rows[index] for index in _shift_rows([(row.type_code, row.player_id) for row in rows], record)]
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


def _shift_rows(
    codes_and_players: list[tuple[int | None, int | str | None]], record: GameRecord
) -> list[int]:
    """Which rows are shifts of a known player. The others are counted in the record."""
    kept = []
    left_out: Counter[str] = Counter()
    for row, (code, player) in enumerate(codes_and_players):
        if code not in (_SHIFT, None):
            left_out["goal markers in the shift chart left out"] += 1
        elif not player:
            left_out["shifts of an unknown player dropped"] += 1
        else:
            kept.append(row)
    record.repairs.update(left_out)
    return kept


def _fill(rows: Rows, record: GameRecord) -> None:
    players = rows.read("playerId", cells.identifier)
    kept = _shift_rows(list(zip(rows.read("typeCode", cells.whole), players, strict=True)), record)
    first_names = rows.read("firstName", cells.text)
    last_names = rows.read("lastName", cells.text)
    names = {players[row]: f"{first_names[row]} {last_names[row]}".strip() for row in kept}
    record.roster = [Person(player, name) for player, name in names.items() if player]
    times = (rows.seconds(column) for column in ("startTime", "endTime", "duration"))
    shifts = list(map(Shift, rows.read("teamAbbrev", team_cell), players, rows.periods("period"), *times))
    record.shifts = [shifts[row] for row in kept]


LAYOUT = Layout(
    name="the NHL's shift chart",
    required=("gameId", "playerId", "period", "startTime", "endTime", "teamAbbrev"),
    optional=("duration", "typeCode", "firstName", "lastName"),
    identify=lambda rows: nhl_record(SOURCE, rows.needed("gameId", cells.identifier), _PRIORITY),
    fill=_fill,
    subject="period",
    game=("gameId",),
    aliases={"teamId": "teamAbbrev", "teamTriCode": "teamAbbrev", "periodNumber": "period"},
    may_repeat=("gameId",),  # a scraper adds the id that it asked for
)
