"""Imports files: reads them into records, then stores the games that those change."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from sqlite_utils import Database

from store.game_writer import Outcome, store_records
from store.packing import FileResult, Labels, PackedRecord, read_sources
from store.sources import find_sources
from store.workers import worker_map

Progress = Callable[[str, int, int], None]  # stage, done, total
_FILES_PER_TASK = 16
_BYTES_WORTH_A_POOL = 40_000_000


@dataclass
class ImportReport:
    games: list[Outcome] = field(default_factory=list)
    ignored: list[tuple[str, str]] = field(default_factory=list)  # file, what it is
    failed: list[tuple[str, str]] = field(default_factory=list)  # file, cause


def import_paths(
    db: Database, paths: Iterable[Path], labels: Labels | None = None, progress: Progress = lambda *_: None
) -> ImportReport:
    sources = list(find_sources(paths))
    report = ImportReport()
    records: list[PackedRecord] = []
    tasks = [sources[start : start + _FILES_PER_TASK] for start in range(0, len(sources), _FILES_PER_TASK)]
    with worker_map(sum(source.size for source in sources) > _BYTES_WORTH_A_POOL) as mapper:
        done = 0
        results: list[FileResult]
        for results in mapper(partial(read_sources, labels=labels or Labels()), tasks):
            for result in results:
                records += result.records
                if result.ignored:
                    report.ignored.append((result.name, result.ignored))
                if result.error:
                    report.failed.append((result.name, result.error))
            done += len(results)
            progress("Reading files", done, len(sources))
        report.games = store_records(db, records, mapper, partial(progress, "Storing games"))
    return report
