"""One reader for each format. Files are recognised by their content."""

import io
import re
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
from store.league_facts import LeagueFacts
from store.readers import league_file, saved_replies
from store.readers.layouts import LAYOUTS
from store.readers.nhl import html_shifts
from store.record import GameRecord

_CALLBACK = re.compile(r"[\w.]*\((?=\s*[{\[])")  # HockeyTech wraps its JSON in a call of JavaScript


def read_games(
    head: bytes, rest: IO[bytes] | None, name: str
) -> Iterator[GameRecord | LeagueFacts | PackedRows]:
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
    elif call := _CALLBACK.match(start):
        reply = decoding.as_utf8(whole()).strip().removeprefix(call[0].encode()).rstrip(b";")
        yield from saved_replies.read(reply.removesuffix(b")"), name)
    elif league_file.recognises(start):
        yield league_file.read(decoding.decode(whole()))
    elif start.startswith("<"):
        yield html_shifts.read(decoding.decode(whole()), name)
    else:
        yield from split_games(open_delimited(stream(), head[: decoding.HEAD_BYTES], LAYOUTS), name)


def read_rows(packed: PackedRows) -> GameRecord | LeagueFacts:
    """One game of a table. If its rows cannot be read but the game can be told, a record of the problem."""
    layout = next(layout for layout in LAYOUTS if layout.name == packed.table.layout)
    rows = Rows(packed)
    try:
        record = layout.identify(rows)
    except (ReadError, UnrecognisedFile) as error:
        raise (ReadError(packed.fault) if packed.fault else error) from None
    if isinstance(record, LeagueFacts):
        if packed.fault:
            raise ReadError(packed.fault)
        layout.fill(rows, record)
        return record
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
