"""One reader for each format. Files are recognised by their content."""

import io
from collections.abc import Iterator
from pathlib import PurePath
from typing import IO

from store.errors import ReadError, UnrecognisedFile
from store.files import decoding
from store.files.archives import read_whole, rejoin
from store.files.tables import parquet, sheets
from store.files.tables.delimited import open_delimited
from store.files.tables.game_rows import split_games
from store.files.tables.rows import PackedRows, Rows
from store.readers import saved_replies
from store.readers.layouts import LAYOUTS
from store.readers.nhl import html_shifts
from store.record import GameRecord


def read_games(head: bytes, rest: IO[bytes] | None, name: str) -> Iterator[GameRecord | PackedRows]:
    """The games in a file, of which `head` is all or a good start. Those of a table await `read_rows`."""

    def stream() -> IO[bytes]:
        return rejoin(head, rest) if rest else io.BytesIO(head)

    def whole() -> bytes:
        return read_whole(stream()) if rest else head

    if head.startswith(parquet.MAGIC):
        yield from split_games(parquet.open_parquet(whole(), LAYOUTS), name)
        return
    if sheets.is_workbook(head):
        for table in sheets.open_workbook(whole(), LAYOUTS):
            yield from split_games(table, name)
        return
    start = decoding.decode(head[:4096]).lstrip()
    if not start and not rest and not decoding.decode(head).strip():
        yield saved_replies.empty_file(name)
    elif start.startswith("{") or (start.startswith("[") and start.lstrip("[ \t\r\n").startswith("{")):
        yield from saved_replies.read(decoding.as_utf8(whole()), name)
    elif start.startswith("<"):
        yield html_shifts.read(decoding.decode(whole()), name)
    else:
        yield from split_games(open_delimited(stream(), head[: decoding.HEAD_BYTES], LAYOUTS), name)


def read_rows(packed: PackedRows) -> GameRecord:
    """One game of a table. If its rows cannot be read but the game can be told, a record of the problem."""
    layout = next(layout for layout in LAYOUTS if layout.name == packed.table.layout)
    rows = Rows(packed)
    try:
        record = layout.identify(rows)
    except (ReadError, UnrecognisedFile) as error:
        raise (ReadError(packed.fault) if packed.fault else error) from None
    try:
        if packed.fault:
            raise ReadError(packed.fault)
        record.repairs = {name: count for name, count in rows.repairs.items() if count}
        record.faults = list(rows.faults)
        layout.fill(rows, record)
    except ReadError as error:
        record.roster = []
        record.plays = []
        record.shifts = []
        record.home_goals = record.away_goals = None
        record.problem = f"{PurePath(packed.table.name).name}: {error}"
    return record
