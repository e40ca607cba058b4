"""One game's replies: asked for, checked and kept."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date, timedelta
from pathlib import Path

from msgspec import Raw, Struct

from store.assembly.merge import NEARLY_ALL, assemble
from store.download.client import Client, refuse_web_page
from store.download.extras import OptionalPages
from store.download.kept import keep_reply, kept_reply, mark_as_seen
from store.download.service import report_name
from store.errors import Absent, ChangedReply, ReadError, Unavailable, UnrecognisedFile
from store.files.decoding import as_utf8
from store.files.decoding import decode as decode_text
from store.league_facts import FINISHED, Fixture
from store.readers.nhl import html_shifts, play_by_play, shift_chart
from store.readers.nhl.common import decode_json
from store.readers.nhl.schedules import state_of
from store.record import GameRecord, decode, encode

# Shift charts arrive late or cut short, and scorers correct their plays, for three days after a game.
SETTLING = timedelta(days=3)
_Reader = Callable[[bytes], list[GameRecord]]


class _GameState(Struct, rename="camel"):
    game_state: str


class _ChartRows(Struct):
    data: list[Raw]


def _is_complete(records: list[GameRecord]) -> bool:
    return assemble([decode(encode(record)) for record in records]).status == "complete"  # on copies


def _read_chart(body: bytes) -> list[GameRecord]:
    data = as_utf8(body)
    if not decode_json(data, _ChartRows).data:
        raise Absent("The shift chart is empty.")
    return shift_chart.read(data)


class GameReplies:
    def __init__(self, game: Fixture, folder: Path) -> None:
        self.game = game
        self.records: list[GameRecord] = []
        self.notes: list[str] = []  # why shifts did not arrive
        self.warnings: list[str] = []  # replies that were declined
        self._plays = folder / f"{game.game_id}-play-by-play.json.gz"
        self._chart = folder / f"{game.game_id}-shifts.json.gz"
        self._reports = {home: folder / f"{report_name(game.game_id, home)}.gz" for home in (True, False)}
        self._readers: dict[Path, _Reader] = {
            self._plays: self._read_plays,
            self._chart: _read_chart,
            **dict.fromkeys(self._reports.values(), self._read_report),
        }

    def _read_plays(self, body: bytes) -> list[GameRecord]:
        data = as_utf8(body)
        record = play_by_play.read(data)
        has_problem = record.game_id == self.game.game_id and record.problem
        if has_problem and state_of(decode_json(data, _GameState).game_state) != FINISHED:
            raise Absent("The game is not final yet.")
        return [record]

    def _read_report(self, body: bytes) -> list[GameRecord]:
        return [html_shifts.read(decode_text(body), report_name(self.game.game_id, True))]

    def may_change(self, today: date) -> bool:
        """Whether the game was last looked at while its data was still settling."""
        seen = date.fromtimestamp(self._plays.stat().st_mtime) if self._plays.exists() else today
        return seen <= date.fromisoformat(self.game.date) + SETTLING

    def load_kept(self) -> bool:
        """Take the replies of an earlier download, if they make a complete game."""
        records = [record for path in self._readers if (record := self._kept(path))]
        if _is_complete(records):
            self.records = records
        return bool(self.records)

    def download(self, client: Client, reports: OptionalPages) -> None:
        """Without plays, raises Unavailable or ChangedReply. Missing shifts are only noted."""
        service = client.service
        game_id = self.game.game_id
        self._fetch(client, service.play_by_play(game_id), self._plays, "play-by-play")
        with self._or_kept(self._chart):
            self._fetch(client, service.shift_chart(game_id), self._chart, "shift chart")
        if _is_complete(self.records):
            return
        for home, path in self._reports.items():
            with self._or_kept(path), reports.asking():
                self._fetch(client, service.shift_report(game_id, home), path, "HTML shift report")

    @contextmanager
    def _or_kept(self, path: Path) -> Iterator[None]:
        """Where shifts do not arrive, note why, and take those of an earlier download."""
        try:
            yield
        except (Unavailable, ChangedReply) as error:
            if str(error) not in self.notes:
                self.notes.append(str(error))
            if kept := self._kept(path):
                self.warnings.append(f"{error} The earlier one was kept.")
                self.records.append(kept)

    def _fetch(self, client: Client, url: str, path: Path, what: str) -> None:
        body = client.get(url)
        if path not in self._reports.values():
            refuse_web_page(body, url)
        try:
            record = self._record(path, body)
        except (ReadError, UnrecognisedFile) as error:
            raise ChangedReply(f"The {what} cannot be used: {error}.") from error
        kept = self._kept(path)
        if kept and record.size < NEARLY_ALL * kept.size:
            self.warnings.append(f"The new {what} is much shorter than the earlier one, which was kept.")
            record = kept
            mark_as_seen(path)
        elif record.size:
            keep_reply(path, body)
        else:
            raise Absent(f"The {what} is empty.")
        self.records.append(record)

    def _record(self, path: Path, body: bytes) -> GameRecord:
        record = next((one for one in self._readers[path](body) if one.game_id == self.game.game_id), None)
        if record is None or record.problem:
            raise ReadError(record.problem if record else "it is for another game")
        return record

    def _kept(self, path: Path) -> GameRecord | None:
        body = kept_reply(path)
        try:
            return self._record(path, body) if body else None
        except (Absent, ReadError, UnrecognisedFile):
            return None
