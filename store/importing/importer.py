"""Imports files: reads them into records, then stores the games that those change."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePath

from sqlite_utils import Database

from store import record as kinds
from store.files.tables.rows import PackedRows
from store.importing.facts import StoredFacts, store_facts
from store.importing.game_writer import Outcome, store_records
from store.importing.garbage import rare_garbage_collection
from store.importing.packing import FileResult, Labels, PackedRecord, read_sources
from store.importing.sources import SMALL_BYTES, Source, find_sources, looks_packed, open_file
from store.importing.stored_records import GameKey
from store.importing.workers import worker_map
from store.progress import Progress
from store.record import decode

_FILES_PER_TASK = 16
_BYTES_WORTH_A_POOL = 40_000_000
_UNPACKED_GROWTH = 15
_CLUB_PLAYS = "csv"
_STANDARD = {
    *kinds.ATTEMPTS, *kinds.MARKERS, kinds.FACEOFF, kinds.HIT, kinds.GIVEAWAY, kinds.TAKEAWAY, kinds.PENALTY,
    kinds.PASS,
}  # fmt: skip


@dataclass
class ImportReport:
    games: list[Outcome] = field(default_factory=list)
    ignored: list[tuple[str, str]] = field(default_factory=list)  # file, what it is
    failed: list[tuple[str, str]] = field(default_factory=list)  # file, cause
    notes: list[str] = field(default_factory=list)  # what readers say of games that they could use
    custom_actions: dict[str, int] = field(default_factory=dict)  # in a club's own files, with their counts
    facts: StoredFacts = field(default_factory=StoredFacts)  # what was read apart from any game


def import_paths(
    db: Database,
    paths: Iterable[Path],
    labels: Labels | None = None,
    progress: Progress = lambda *_: None,
    replace: bool = False,
    only: Container[GameKey] | None = None,
) -> ImportReport:
    """With `replace`, files win whatever is lost. Given `only`, other games are passed over."""
    labels = labels or Labels()
    files = list(find_sources(paths))
    results: list[FileResult] = []
    with rare_garbage_collection(), worker_map(_worth_a_pool(files)) as mapper:
        for batch in mapper(partial(read_sources, labels=labels), _tasks(_pieces(files, progress))):
            results += batch
        records = [record for result in results for record in result.records]
        if only is not None:
            records = [record for record in records if GameKey(record.key, record.game_id) in only]
        games = store_records(db, records, mapper, partial(progress, "Storing games"), replace)
    return ImportReport(
        games=games,
        ignored=list(dict.fromkeys((result.name, result.ignored) for result in results if result.ignored)),
        failed=list(dict.fromkeys(_failures(results, games))),
        notes=list(dict.fromkeys(note for result in results for note in result.notes)),
        custom_actions=_custom_actions(records),
        facts=store_facts(db, [result.facts for result in results if result.facts], labels),
    )


def _failures(results: list[FileResult], games: list[Outcome]) -> Iterator[tuple[str, str]]:
    reasons: dict[str, str] = defaultdict(str)
    for game in games:
        reasons[game.game_id] += game.reason
    for result in results:
        if result.error:
            yield result.name, result.error
        # A problem is told as its game's reason, unless the game has done without that file.
        elif result.problem and result.problem not in reasons[result.records[0].game_id]:
            yield result.name, result.problem.removeprefix(f"{PurePath(result.name).name}: ")


def _custom_actions(records: list[PackedRecord]) -> dict[str, int]:
    own = (decode(record.data) for record in records if record.source == _CLUB_PLAYS)
    counts = Counter(play.type for record in own for play in record.plays if play.type not in _STANDARD)
    return dict(counts.most_common())


def _worth_a_pool(files: list[Source]) -> bool:
    size = sum(file.size for file in files)
    if size > _BYTES_WORTH_A_POOL:
        return True
    if size * _UNPACKED_GROWTH <= _BYTES_WORTH_A_POOL:
        return False  # even if every file is packed, so none need be opened
    packed = sum(file.size for file in files if file.size and looks_packed(file))
    return size - packed + packed * _UNPACKED_GROWTH > _BYTES_WORTH_A_POOL


def _pieces(files: list[Source], progress: Progress) -> Iterator[Source]:
    """Small files as they are, and large ones in pieces. Progress is in bytes on disk."""
    done = 0
    total = sum(file.size for file in files)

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
