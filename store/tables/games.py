"""Sorts a table's rows into games, in whatever order they come, without holding them all as text."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from operator import itemgetter

from store import limits
from store.errors import LimitError, ReadError
from store.tables import cells
from store.tables.dates import day_comes_first
from store.tables.layout import Table
from store.tables.rows import PackedRows, TableFacts

_ROWS_HELD = 50_000
_Key = tuple[str, ...]


class _Sorter:
    def __init__(self, table: Table, name: str) -> None:
        self.layout = table.layout
        self.facts = TableFacts(name, table.layout.name, list(table.columns), table.comma_separated)
        self.games: dict[_Key, PackedRows] = {}
        self.dates: set[str] = set()
        self._held: dict[_Key, tuple[list[int], list[Sequence[str]]]] = {}
        self._pick = itemgetter(*table.columns.values())
        self._count = 0

    def add(self, game: _Key, line: int, row: Sequence[str]) -> None:
        held = self._held.get(game)
        if held is None:
            held = self._held[game] = [], []
            self.games.setdefault(game, PackedRows(self.facts))
            if len(self.games) > limits.TABLE_GAMES:
                raise LimitError(f"it holds more than the limit of {limits.TABLE_GAMES:,} games")
        held[0].append(line)
        held[1].append(self._pick(row))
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


def split_games(table: Table, name: str) -> list[PackedRows]:
    layout, width, sorter = table.layout, table.width, _Sorter(table, name)
    subject, game_of = table.columns[layout.subject], _game_finder(table)
    # Files that were joined repeat their header.
    no_subject = {"", cells.key(layout.subject)}
    empty_rows = 0
    game: _Key = ()
    waiting: list[tuple[int, Sequence[str]]] = []
    for line, row in table.rows:
        if len(row) < width:
            row = [*row, *[""] * (width - len(row))]
        if cells.key(row[subject]) in no_subject:
            empty_rows += 1
            if empty_rows > limits.EMPTY_ROWS:
                raise LimitError(f"it has more than the limit of {limits.EMPTY_ROWS:,} empty rows")
            if any(row) and (known := sorter.games.get(game_of(row))):
                known.dropped += 1
            continue
        own_game = game_of(row)
        if own_game or not layout.game_may_be_blank:
            game = own_game
            while waiting:
                sorter.add(game, *waiting.pop(0))
        elif row[table.columns["period"]].strip() in ("1", "1.0", "1,0") and len(waiting) < 1000:
            waiting.append((line, row))  # it may open the next game; any later period continues the last
            continue
        sorter.add(game, line, row)
        if len(row) > width and "".join(row[width:]).strip():
            fault = f"line {line} has more cells than the header; quote any that hold a separator"
            sorter.games[game].fault = fault
    for early in waiting:
        sorter.add(game, *early)
    sorter.pack()
    if not sorter.games:
        raise ReadError(f"has the header of {layout.name}, but no rows")
    sorter.facts.games = len(sorter.games)
    day_first = day_comes_first(sorter.dates)
    sorter.facts.day_first = layout.day_first if day_first is None else day_first
    return list(sorter.games.values())


def _game_finder(table: Table) -> Callable[[Sequence[str]], _Key]:
    if not table.layout.game:
        return lambda _: ()
    pick = itemgetter(*(table.columns[name] for name in table.layout.game))

    @lru_cache(maxsize=1 << 16)
    def normalise(raw: str | tuple[str, ...]) -> _Key:
        # Sorted, because a game may be named by its teams in either order.
        return tuple(sorted(filter(None, map(_label, [raw] if isinstance(raw, str) else raw))))

    return lambda row: normalise(pick(row))


def _label(cell: str) -> str:
    try:
        return (cells.identifier(cell) or "").casefold()
    except ValueError:
        return cell  # the reader will name the place
