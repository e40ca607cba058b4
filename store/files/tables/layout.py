"""What a reader says about its kind of table, and how a header is matched to one."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from store.errors import ReadError
from store.files.tables.cells import key
from store.files.tables.other_tools import refuse_other_tools
from store.files.tables.rows import Rows
from store.league_facts import LeagueFacts
from store.record import GameRecord

_NEAR_MISS = 0.75
_FEWEST_TELLING_COLUMNS = 5


@dataclass(frozen=True)
class Layout:
    name: str
    required: tuple[str, ...]
    optional: tuple[str, ...]
    identify: Callable[[Rows], GameRecord | LeagueFacts]  # which game the rows are of, if of any
    fill: Callable[[Rows, Any], None]  # adds its players, plays and shifts, or the facts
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


class MatchedTable(NamedTuple):
    """A file's or a sheet's rows, with the layout that its header matches."""

    layout: Layout
    columns: dict[str, int]
    width: int
    rows: Iterator[tuple[int, Sequence[str]]]  # with their line numbers
    comma_separated: bool = True
    sheet: str = ""  # its name, in a workbook of several
    encoding: str = ""


def _nearest(header: Sequence[str], layouts: Sequence[Layout]) -> Layout | None:
    """A layout of few columns fits many a table by chance, so it must fit in full, and is tried last."""

    def share(layout: Layout) -> float:
        return len(layout.columns_in(header).keys() & layout.required) / len(layout.required)

    telling = [layout for layout in layouts if len(layout.required) >= _FEWEST_TELLING_COLUMNS]
    if telling and len(header) >= _FEWEST_TELLING_COLUMNS:
        nearest = max(telling, key=share)
        if share(nearest) >= _NEAR_MISS:
            return nearest
    short = [layout for layout in layouts if len(layout.required) < _FEWEST_TELLING_COLUMNS]
    return next((layout for layout in short if share(layout) == 1), None)


def match_header(header: Sequence[str], layouts: Sequence[Layout]) -> tuple[Layout, dict[str, int]] | None:
    """The layout with these columns. Raises ReadError for a header that is nearly one of them."""

    refuse_other_tools(header)
    layout = _nearest(header, layouts)
    if layout is None:
        return None
    found = layout.columns_in(header)
    if missing := [name for name in layout.required if name not in found]:
        raise ReadError(f"looks like {layout.name}, but has no column `{'` or `'.join(missing)}`")
    if twice := [name for name, places in found.items() if len(places) > 1 and name not in layout.may_repeat]:
        raise ReadError(f"has two columns for `{twice[0]}`; remove or rename one")
    return layout, {name: places[0] for name, places in found.items()}
