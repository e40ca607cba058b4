"""Sorts a table's rows into games, in whatever order they come, without holding them all as text."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from operator import itemgetter

from store.errors import LimitError, ReadError
from store.files import limits
from store.files.tables import cells
from store.files.tables.dates import day_comes_first
from store.files.tables.layout import MatchedTable
from store.files.tables.rows import PackedRows, TableFacts
from store.files.tables.strays import Doubts, GameKey, Placer, Row, play_test

_ROWS_HELD = 50_000


class _Sorter:
    def __init__(self, table: MatchedTable, name: str) -> None:
        self.layout = table.layout
        self.facts = TableFacts(
            name, table.layout.name, list(table.columns), table.comma_separated, table.encoding
        )
        self.games: dict[GameKey, PackedRows] = {}
        self.dates: set[str] = set()
        self._held: dict[GameKey, tuple[list[int], list[Sequence[str]]]] = {}
        self._pick = itemgetter(*table.columns.values())
        self._count = 0

    def add(self, game: GameKey, line: int, row: Sequence[str]) -> None:
        held = self._held.get(game)
        if held is None:
            held = self._held[game] = [], []
            self.games.setdefault(game, PackedRows(self.facts))
            if len(self.games) > limits.TABLE_GAMES:
                raise LimitError(f"it holds more than the limit of {limits.TABLE_GAMES:,} games")
        lines, rows = held
        lines.append(line)
        rows.append(self._pick(row))
        self._count += 1
        if self._count % _ROWS_HELD == 0:
            self.pack()

    def pack(self) -> None:
        place = {name: index for index, name in enumerate(self.facts.columns)}
        for game, (lines, rows) in self._held.items():
            self.games[game].add(lines, rows)
            if self.games[game].count > limits.GAME_ROWS:
                raise LimitError(
                    f"line {lines[-1]}: a game has more than the limit of {limits.GAME_ROWS:,} rows"
                )
            if self.layout.date in place:
                self.dates.update(map(itemgetter(place[self.layout.date]), rows))
            for name, player in self.layout.glossary:
                if name in place and player in place:
                    self.facts.glossary.update(map(itemgetter(place[name], place[player]), rows))
        self._held = {}


def split_games(table: MatchedTable, name: str) -> list[PackedRows]:
    layout = table.layout
    sorter = _Sorter(table, f"{name}: sheet {table.sheet}" if table.sheet else name)
    doubts = Doubts()
    dropped: Counter[GameKey] = Counter()
    rows = _rows_with_a_subject(table, doubts, dropped)
    placed = _placed_by_period(table, rows) if layout.game_may_be_blank else _placed(table, rows, doubts)
    for game, line, row in placed:
        sorter.add(game, line, row)
        if len(row) > table.width and "".join(row[table.width :]).strip():
            fault = f"line {line} has more cells than the header; quote any that hold a separator"
            sorter.games[game].fault = fault
    for game, packed in sorter.games.items():
        packed.dropped = dropped[game]
        packed.doubts = doubts.of(game)
    sorter.pack()
    if not sorter.games:
        raise ReadError(f"has the header of {layout.name}, but no rows")
    sorter.facts.games = len(sorter.games)
    day_first = day_comes_first(sorter.dates)
    sorter.facts.day_first = layout.day_first if day_first is None else day_first
    return list(sorter.games.values())


def _rows_with_a_subject(table: MatchedTable, doubts: Doubts, dropped: Counter[GameKey]) -> Iterator[Row]:
    """The others are counted, and those that look like a play are doubts about their game."""
    subject = table.columns[table.layout.subject]
    heading = cells.key(table.layout.subject)  # files that were joined repeat their header
    game_of = _game_finder(table)
    is_a_play = play_test(table)
    empty_rows = 0
    latest: GameKey = ()
    for line, row in table.rows:
        if len(row) < table.width:
            row = [*row, *[""] * (table.width - len(row))]
        if cells.key(row[subject]) not in ("", heading):
            game = game_of(row)
            latest = game or latest
            yield Row(game, line, row)
            continue
        empty_rows += 1
        if empty_rows > limits.EMPTY_ROWS:
            raise LimitError(f"it has more than the limit of {limits.EMPTY_ROWS:,} empty rows")
        if any(row):
            dropped[game_of(row)] += 1
            if is_a_play(row):
                doubts.add(game_of(row) or latest, line, f"dropped, as `{table.layout.subject}` is blank")


def _placed(table: MatchedTable, rows: Iterator[Row], doubts: Doubts) -> Iterator[Row]:
    placer = Placer(table, doubts)
    for row in rows:
        if len(row.game) < len(table.layout.game):
            yield from placer.hold(row)
            continue
        if placer.waiting:
            yield from placer.release(row)
        placer.passed(row)
        yield row
    yield from placer.release(None)


def _placed_by_period(table: MatchedTable, rows: Iterator[Row]) -> Iterator[Row]:
    """For a format that leaves the game blank as a matter of course.

    Such a row of period 1 may open the next game; one of any later period continues the last.
    """
    period = table.columns["period"]
    game: GameKey = ()
    waiting: list[Row] = []
    for row in rows:
        if row.game:
            game = row.game
            while waiting:
                yield waiting.pop(0)._replace(game=game)
            yield row
        elif row.cells[period].strip() in ("1", "1.0", "1,0") and len(waiting) < 1000:
            waiting.append(row)
        else:
            yield row._replace(game=game)
    for row in waiting:
        yield row._replace(game=game)


def _game_finder(table: MatchedTable) -> Callable[[Sequence[str]], GameKey]:
    if not table.layout.game:
        return lambda _: ()
    pick = itemgetter(*(table.columns[name] for name in table.layout.game))

    @lru_cache(maxsize=1 << 16)
    def normalise(raw: str | tuple[str, ...]) -> GameKey:
        # Sorted, because a game may be named by its teams in either order.
        return tuple(sorted(filter(None, map(_label, [raw] if isinstance(raw, str) else raw))))

    return lambda row: normalise(pick(row))


def _label(cell: str) -> str:
    try:
        return (cells.identifier(cell) or "").casefold()
    except ValueError:
        return cell  # the reader will name the place
