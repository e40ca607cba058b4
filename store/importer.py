"""Imports files: reads them into records, then stores the games that those change."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePath

from sqlite_utils import Database

from store.game_writer import Outcome, store_records
from store.garbage import rare_garbage_collection
from store.packing import FileResult, Labels, read_sources
from store.sources import SMALL_BYTES, Source, find_sources, looks_packed, open_file
from store.tables.rows import PackedRows
from store.workers import worker_map

Progress = Callable[[str, int, int], None]  # stage, done, total
_FILES_PER_TASK = 16
_BYTES_WORTH_A_POOL = 40_000_000
_UNPACKED_GROWTH = 15


@dataclass
class ImportReport:
    games: list[Outcome] = field(default_factory=list)
    ignored: list[tuple[str, str]] = field(default_factory=list)  # file, what it is
    failed: list[tuple[str, str]] = field(default_factory=list)  # file, cause


def import_paths(
    db: Database, paths: Iterable[Path], labels: Labels | None = None, progress: Progress = lambda *_: None
) -> ImportReport:
    files = list(find_sources(paths))
    results: list[FileResult] = []
    with rare_garbage_collection(), worker_map(_worth_a_pool(files)) as mapper:
        for batch in mapper(
            partial(read_sources, labels=labels or Labels()), _tasks(_pieces(files, progress))
        ):
            results += batch
        records = [record for result in results for record in result.records]
        games = store_records(db, records, mapper, partial(progress, "Storing games"))
    ignored = [(result.name, result.ignored) for result in results if result.ignored]
    ignored += _outdone(results)
    failed = [(result.name, result.error) for result in results if result.error]
    # A problem is told as its game's reason, unless the game has done without that file.
    reasons = {(game.key, game.game_id): game.reason for game in games}
    for result in results:
        if result.problem and result.problem not in reasons[result.records[0][:2]]:
            failed.append((result.name, result.problem.removeprefix(f"{PurePath(result.name).name}: ")))
    return ImportReport(games, list(dict.fromkeys(ignored)), list(dict.fromkeys(failed)))


def _outdone(results: list[FileResult]) -> Iterator[tuple[str, str]]:
    """Files that give a game differently from another file of the same format. Only the fullest is used."""
    offers = [(record, result.name) for result in results for record in result.records if record.size]
    offers.sort(key=lambda offer: (offer[0].size, offer[0].digest))
    fullest = {record[:3]: (record, name) for record, name in offers}
    for record, name in offers:
        best, other = fullest[record[:3]]
        if record.digest != best.digest:
            yield name, f"its version of game {record.game_id}, which {other} also holds"


def _worth_a_pool(files: list[Source]) -> bool:
    size = sum(file.size for file in files)
    if size * _UNPACKED_GROWTH > _BYTES_WORTH_A_POOL >= size:
        size = sum(
            file.size * (_UNPACKED_GROWTH if file.size and looks_packed(file) else 1) for file in files
        )
    return size > _BYTES_WORTH_A_POOL


def _pieces(files: list[Source], progress: Progress) -> Iterator[Source]:
    """Small files as they are, and large ones in pieces. Progress is in bytes on disk."""
    done, total = 0, sum(file.size for file in files)

    def on_read(position: int) -> None:
        progress("Reading files", done + position, total)

    for file in files:
        if isinstance(file.content, Path) and file.size > SMALL_BYTES:
            yield from _counting_games(open_file(file.content, on_read), progress)
        else:
            yield file
        done += file.size
        on_read(0)


def _counting_games(pieces: Iterable[Source], progress: Progress) -> Iterator[Source]:
    """A table is read to its end before any of its games is, so a long one has a stage of its own."""
    counts: Counter[str] = Counter()
    for piece in pieces:
        yield piece
        if isinstance(piece.content, PackedRows) and (games := piece.content.table.games) > _FILES_PER_TASK:
            counts[piece.name] += 1
            progress("Reading games", min(counts[piece.name], games), games)


def _tasks(pieces: Iterable[Source]) -> Iterator[list[Source]]:
    task: list[Source] = []
    for piece in pieces:
        task.append(piece)
        if len(task) >= _FILES_PER_TASK or sum(one.size for one in task) >= SMALL_BYTES:
            yield task
            task = []
    yield task
