"""One game's rows of a table, read a column at a time. Errors name the line, the column and the cell."""

import math
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import date
from pathlib import PurePath
from typing import TypeVar

import msgspec

from store.errors import ReadError
from store.files.decoding import WESTERN
from store.files.tables import cells
from store.files.tables.cells import CellError
from store.files.tables.clocks import from_fractions_of_a_day, read_clocks
from store.files.tables.dates import read_date
from store.labels import PERIOD_SECONDS

T = TypeVar("T")
SHOOTOUT_PERIOD = 5
_SHORTEST_GAME = 20
_SHOOTOUT = ("so", "shootout", "gws")
_PERIOD_NAMES = {
    "1st": 1, "2nd": 2, "3rd": 3, "ot": 4, "overtime": 4, "ot1": 4, "1ot": 4, "ot2": 5, "2ot": 5, "ot3": 6,
    "3ot": 6, **dict.fromkeys(_SHOOTOUT, SHOOTOUT_PERIOD),
}  # fmt: skip


@dataclass
class TableFacts:
    """What the games of one file share."""

    name: str
    layout: str
    columns: list[str]
    comma_separated: bool
    encoding: str = ""
    games: int = 0
    day_first: bool | None = None
    glossary: set[tuple[str, str]] = field(default_factory=set)

    @property
    def file(self) -> str:
        return PurePath(self.name).name


@dataclass
class PackedRows:
    """A game's rows, small enough to hold for a whole season and to send to another process."""

    table: TableFacts
    blocks: list[bytes] = field(default_factory=list)
    count: int = 0
    dropped: int = 0
    fault: str = ""  # why the rows cannot be read at all
    doubts: list[str] = field(default_factory=list)  # rows that were dropped or guessed at, by line

    def add(self, lines: list[int], rows: list[Sequence[str]]) -> None:
        self.blocks.append(zlib.compress(msgspec.msgpack.encode((lines, rows)), 1))
        self.count += len(rows)


class Rows:
    def __init__(self, packed: PackedRows) -> None:
        self.table = packed.table
        self.repairs = {"rows without an event dropped": packed.dropped}
        self.faults = [f"{self.table.file}: {doubt}" for doubt in packed.doubts]
        self.notes: list[str] = []
        if self.table.encoding.startswith("Windows") and self.table.encoding != WESTERN:
            guess = f"{self.table.file} seems to be in {self.table.encoding}"
            self.notes.append(f"{guess}. If its names come out wrong, save it as UTF-8.")
        self._lines: list[int] = []
        rows: list[list[str]] = []
        for block in packed.blocks:
            lines, more = msgspec.msgpack.decode(zlib.decompress(block))
            self._lines += lines
            rows += more
        if (size := _first_copy(rows)) < len(rows):
            self.repairs["rows of a second copy of the game dropped"] = len(rows) - size
            del rows[size:], self._lines[size:]
        self._columns = dict(zip(self.table.columns, zip(*rows, strict=True), strict=True))

    def __len__(self) -> int:
        return len(self._lines)

    def __contains__(self, column: str) -> bool:
        return column in self._columns

    def raw(self, column: str) -> Sequence[str]:
        """A column that the file lacks is blank."""
        return self._columns.get(column) or ("",) * len(self)

    def place(self, row: int) -> str:
        """`games.csv: line 12`, to open a fault or a note with."""
        return f"{self.table.file}: line {self._lines[row]}"

    def error(self, row: int, column: str, cause: str) -> ReadError:
        cell = cells.tidy(self.raw(column)[row])[:40]
        return ReadError(
            f"line {self._lines[row]}, column {column}: {f'`{cell}`' if cell else 'a blank'} {cause}"
        )

    def read(self, column: str, convert: Callable[[str], T]) -> list[T]:
        if column not in self:
            return [convert("")] * len(self)
        values: dict[str, T] = {}
        for cell in dict.fromkeys(self.raw(column)):
            try:
                values[cell] = convert(cell)
            except ValueError as error:
                raise self.error(self.raw(column).index(cell), column, str(error)) from error
        return list(map(values.__getitem__, self.raw(column)))

    def read_or_note(self, column: str, convert: Callable[[str], T]) -> list[T | None]:
        """For a detail that a game can do without: an unreadable cell is unknown, and the first is noted."""
        causes: dict[str, str] = {}

        def lenient(cell: str) -> T | None:
            try:
                return convert(cell)
            except ValueError as error:
                causes[cell] = str(error)
                return None

        values = self.read(column, lenient)
        if causes:
            cell, cause = next(iter(causes.items()))
            error = self.error(self.raw(column).index(cell), column, cause)
            self.notes.append(f"{self.table.file}: {error}. Such cells are left out.")
        return values

    def single(self, column: str, convert: Callable[[str], T | None]) -> T | None:
        """A fact about the whole game: rows may leave it blank, but not contradict it."""
        values = self.read(column, convert)
        known = [value for value in dict.fromkeys(values) if value not in (None, "")]
        for value in known:
            if str(value).casefold() != str(known[0]).casefold():
                raise self.error(values.index(value), column, "differs from earlier rows of the same game")
        return known[0] if known else None

    def needed(self, column: str, convert: Callable[[str], T | None]) -> T:
        value = self.single(column, convert)
        if value is None:
            raise self.error(0, column, "leaves the game unknown")
        return value

    def date(self, column: str) -> date | None:
        return self.single(column, lambda cell: read_date(cell, self.table.day_first))

    def periods(self, column: str) -> list[int]:
        """0, which no game has, where it is blank."""
        return self.read(column, lambda cell: _PERIOD_NAMES.get(cells.key(cell)) or cells.whole(cell) or 0)

    def in_shootout(self, column: str) -> list[bool]:
        """Whether a column of periods calls each row's a shootout."""
        return self.read(column, lambda cell: cells.key(cell) in _SHOOTOUT)

    def numbers(self, column: str, largest: float = 200) -> list[float | None]:
        if column not in self:
            return [None] * len(self)
        raw = self.raw(column)
        if self.table.comma_separated:
            with suppress(ValueError):  # a short cut for clean columns
                values = [float(cell) if cell else None for cell in raw]
                if math.isfinite(sum(filter(None, values))):
                    return values
        with self._locating(column):
            mark = cells.decimal_mark(dict.fromkeys(raw), self.table.comma_separated, largest)
        return self.read(column, lambda cell: cells.number(cell, mark))

    def seconds(self, column: str, largest: float = PERIOD_SECONDS, like: str = "") -> list[float | None]:
        """From a column of seconds, or of minutes and seconds.

        `like` is a column of clocks in the same format, which can tell what a lone `00:20:00` means.
        """
        raw = self.raw(column)
        if ":" not in "".join(raw):
            return from_fractions_of_a_day(self.numbers(column, largest))
        if like:
            with suppress(CellError):  # the column alone will read, or name its own fault
                return list(map(read_clocks({*raw, *self.raw(like)}).__getitem__, raw))
        with self._locating(column):
            return list(map(read_clocks(dict.fromkeys(raw)).__getitem__, raw))

    @contextmanager
    def _locating(self, column: str) -> Iterator[None]:
        try:
            yield
        except CellError as error:
            row = list(map(cells.tidy, self.raw(column))).index(cells.tidy(error.cell))
            raise self.error(row, column, str(error)) from error


def _first_copy(rows: list[list[str]]) -> int:
    """How many rows there are before they all repeat, as when overlapping files have been joined."""
    for copies in (4, 3, 2):
        size = len(rows) // copies
        if size >= _SHORTEST_GAME and rows[size] == rows[0] and rows[:size] * copies == rows:
            return size
    return len(rows)
