"""What a reader says about its kind of table, and how a header is matched to one."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from store.errors import ReadError
from store.record import GameRecord
from store.tables.cells import key
from store.tables.other_tools import refuse_other_tools
from store.tables.rows import Rows

_NEAR_MISS = 0.75


@dataclass(frozen=True)
class Layout:
    name: str
    required: tuple[str, ...]
    optional: tuple[str, ...]
    identify: Callable[[Rows], GameRecord]  # which game the rows are of
    fill: Callable[[Rows, GameRecord], None]  # adds its players, plays and shifts
    subject: str  # a row without this cell is a note, a total or blank
    game: tuple[str, ...] = ()  # the columns that tell games apart
    date: str = ""
    day_first: bool | None = None  # of dates such as 8/2/2022, where the file gives no clue
    aliases: dict[str, str] = field(default_factory=dict)  # other spelling: our name
    glossary: tuple[tuple[str, str], ...] = ()  # (name, id) columns, gathered from the whole file
    game_may_be_blank: bool = False
    may_repeat: tuple[str, ...] = ()  # columns that are known to come twice, with the same content

    def columns_in(self, header: Sequence[str]) -> dict[str, list[int]]:
        """Where each of our columns stands, whatever its case and punctuation."""
        found: dict[str, list[int]] = {}
        for names in ({name: name for name in self.required + self.optional}, self.aliases):
            unplaced = {key(spelling): name for spelling, name in names.items() if name not in found}
            for index, cell in enumerate(header):
                if name := unplaced.get(key(cell)):
                    found.setdefault(name, []).append(index)
        return found


class Table(NamedTuple):
    layout: Layout
    columns: dict[str, int]
    width: int
    rows: Iterator[tuple[int, Sequence[str]]]  # with their line numbers
    comma_separated: bool = True


def match_header(header: Sequence[str], layouts: Sequence[Layout]) -> tuple[Layout, dict[str, int]] | None:
    """The layout with these columns. Raises ReadError for a header that is nearly one of them."""

    def share(layout: Layout) -> float:
        return len(layout.columns_in(header).keys() & layout.required) / len(layout.required)

    refuse_other_tools(header)
    if len(header) < 5 or share(layout := max(layouts, key=share)) < _NEAR_MISS:
        return None
    found = layout.columns_in(header)
    if missing := [name for name in layout.required if name not in found]:
        raise ReadError(f"looks like {layout.name}, but has no column `{'` or `'.join(missing)}`")
    if twice := [name for name, places in found.items() if len(places) > 1 and name not in layout.may_repeat]:
        raise ReadError(f"has two columns for `{twice[0]}`; remove or rename one")
    return layout, {name: places[0] for name, places in found.items()}
