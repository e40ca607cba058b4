"""Rows that do not say which game they are of, or what happened. None of them is lost in silence."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from store.files import limits
from store.files.tables import cells
from store.files.tables.layout import MatchedTable

GameKey = tuple[str, ...]
_TEAMS = ("hometeam", "awayteam")
_OF_THE_GAME = (*_TEAMS, "league", "season", "playoffs", "homegoals", "awaygoals", "units", "period")
_PERIODS = frozenset({*"123456789", "ot", "so"})
_LINES_NAMED = 5


class Row(NamedTuple):
    game: GameKey
    line: int
    cells: Sequence[str]


class Doubts:
    """For each game, the lines that were dropped or guessed at."""

    def __init__(self) -> None:
        self._lines: dict[GameKey, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))

    def add(self, game: GameKey, line: int, cause: str) -> None:
        self._lines[game][cause].append(line)

    def of(self, game: GameKey) -> list[str]:
        return [f"{_listed(lines)}: {cause}" for cause, lines in self._lines[game].items()]


def _listed(lines: list[int]) -> str:
    named = ", ".join(f"line {line}" for line in lines[:_LINES_NAMED])
    return named if len(lines) <= _LINES_NAMED else f"{named} and {len(lines) - _LINES_NAMED:,} more"


def play_test(table: MatchedTable) -> Callable[[Sequence[str]], bool]:
    """Tells a play whose event was left out from a note, a total, or a row that was only prepared."""
    layout = table.layout
    period = next((at for name, at in table.columns.items() if cells.key(name) == "period"), None)
    details = [
        at
        for name, at in table.columns.items()
        if name not in (*layout.game, layout.date) and cells.key(name) not in _OF_THE_GAME
    ]

    def is_a_play(row: Sequence[str]) -> bool:
        filled = sum(bool(cells.key(row[at])) for at in details)
        has_period = period is not None and row[period].strip().lower().removesuffix(".0") in _PERIODS
        return has_period and filled > 0

    return is_a_play


class Placer:
    """Gives a row with a blank game id to the game of its neighbours, if its date and teams agree."""

    def __init__(self, table: MatchedTable, doubts: Doubts) -> None:
        self._doubts = doubts
        self._date = table.columns.get(table.layout.date)
        self._facts = [at for name, at in table.columns.items() if cells.key(name) in _TEAMS]
        self._facts += [] if self._date is None else [self._date]
        self._above: Row | None = None
        self._only_first_row_named = False  # of the game above, as when the id's cells are merged
        self.waiting: list[Row] = []

    def hold(self, row: Row) -> Iterator[Row]:
        self.waiting.append(row)
        if len(self.waiting) >= limits.GAME_ROWS:
            yield from self.release(None)

    def passed(self, row: Row) -> None:
        """Note a row that names its game."""
        self._only_first_row_named = self._above is None or self._above.game != row.game
        self._above = row

    def release(self, below: Row | None) -> Iterator[Row]:
        """The waiting rows, each with its game. `below` is the next row that names one."""
        for row in self.waiting:
            yield row._replace(game=self._game_of(row, below))
        self.waiting = []

    def _game_of(self, row: Row, below: Row | None) -> GameKey:
        games = [near.game for near in (self._above, below) if near and self._agree(row, near)]
        if not games:
            return row.game  # the reader will say what is missing
        enclosed = len(games) == 2 and games[0] == games[1]
        dated = len(games) == 1 and self._date is not None and bool(row.cells[self._date].strip())
        continues = self._only_first_row_named and self._above is not None and games[0] == self._above.game
        if not (enclosed or dated or continues):
            for game in games:
                self._doubts.add(game, row.line, "the game is left blank, and the row may be another game's")
        return games[0]

    def _agree(self, row: Row, near: Row) -> bool:
        pairs = [(cells.key(row.cells[at]), cells.key(near.cells[at])) for at in self._facts]
        return set(row.game) <= set(near.game) and all(own == its for own, its in pairs if own and its)
