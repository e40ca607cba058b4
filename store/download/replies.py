"""One game's replies: asked for, checked, and kept compressed where `hockeytui import` can read them."""

import gzip
import zlib
from collections.abc import Callable
from datetime import date, timedelta
from pathlib import Path

from store.assembly.merge import NEARLY_ALL, assemble
from store.download.client import Client, refuse_web_page
from store.download.schedule import Fixture
from store.download.service import report_name
from store.errors import Absent, ChangedReply, DownloadError, ReadError, Unavailable, UnrecognisedFile
from store.readers import nhl_html_shifts, nhl_play_by_play, nhl_shift_chart
from store.record import GameRecord, decode, encode
from store.text import as_utf8
from store.text import decode as decode_text
from store.whole_files import write_whole

# Shift charts arrive late or cut short, and scorers correct their plays, for three days after a game.
SETTLING = timedelta(days=3)
_Reader = Callable[[bytes], list[GameRecord]]


def _is_complete(records: list[GameRecord]) -> bool:
    return assemble([decode(encode(record)) for record in records]).status == "complete"  # on copies


class GameReplies:
    def __init__(self, game: Fixture, folder: Path) -> None:
        self.game = game
        self.records: list[GameRecord] = []
        self.notes: list[str] = []  # why shifts did not arrive
        self._plays = folder / f"{game.game_id}-play-by-play.json.gz"
        self._chart = folder / f"{game.game_id}-shifts.json.gz"
        self._reports = {home: folder / f"{report_name(game.game_id, home)}.gz" for home in (True, False)}
        self._readers: dict[Path, _Reader] = {
            self._plays: lambda body: [nhl_play_by_play.read(as_utf8(body))],
            self._chart: lambda body: nhl_shift_chart.read(as_utf8(body)),
            **dict.fromkeys(self._reports.values(), self._read_report),
        }

    def _read_report(self, body: bytes) -> list[GameRecord]:
        return [nhl_html_shifts.read(decode_text(body), report_name(self.game.game_id, True))]

    def may_change(self, today: date) -> bool:
        """Whether the game was last looked at while its data was still settling."""
        seen = date.fromtimestamp(self._plays.stat().st_mtime) if self._plays.exists() else today
        return seen <= self.game.day + SETTLING

    def load_kept(self) -> bool:
        """Take the replies of an earlier download, if they make a complete game."""
        records = [record for path in self._readers if (record := self._kept(path))]
        if _is_complete(records):
            self.records = records
        return bool(self.records)

    def download(self, client: Client) -> None:
        """Without plays, raises Unavailable or ChangedReply. Missing shifts are only noted."""
        service, game_id = client.service, self.game.game_id
        self._fetch(client, service.play_by_play(game_id), self._plays, "play-by-play")
        self._fetch_shifts(client, service.shift_chart(game_id), self._chart, "shift chart")
        if not _is_complete(self.records):
            for home, path in self._reports.items():
                self._fetch_shifts(client, service.shift_report(game_id, home), path, "HTML shift report")

    def _fetch_shifts(self, client: Client, url: str, path: Path, what: str) -> None:
        try:
            self._fetch(client, url, path, what)
        except (Unavailable, ChangedReply) as error:
            self.notes.append(str(error))
            self.records += filter(None, [self._kept(path)])

    def _fetch(self, client: Client, url: str, path: Path, what: str) -> None:
        body = client.get(url)
        try:
            record = self._record(
                path, body if path in self._reports.values() else refuse_web_page(body, url)
            )
        except (ReadError, UnrecognisedFile) as error:
            if str(error) == nhl_shift_chart.EMPTY:
                raise Absent("The shift chart is empty.") from error
            if str(error).startswith(nhl_play_by_play.UNFINISHED):
                raise Absent("The game is not final yet.") from error
            raise ChangedReply(f"The {what} cannot be used: {error}.") from error
        kept = self._kept(path)
        try:
            if kept and record.size < NEARLY_ALL * kept.size:
                record = kept
                path.touch()
            elif record.size:
                path.parent.mkdir(parents=True, exist_ok=True)
                write_whole(path.parent, {path.name: gzip.compress(body, 6, mtime=0)})
            else:
                raise Absent(f"The {what} is empty.")
        except OSError as error:
            cause = f"Replies cannot be kept in {path.parent}: {error.strerror}."
            raise DownloadError(f"{cause} Make room there, or choose another place with --db.") from error
        self.records.append(record)

    def _record(self, path: Path, body: bytes) -> GameRecord:
        record = next((one for one in self._readers[path](body) if one.game_id == self.game.game_id), None)
        if record is None or record.problem:
            raise ReadError(record.problem if record else "it is for another game")
        return record

    def _kept(self, path: Path) -> GameRecord | None:
        try:
            return self._record(path, gzip.decompress(path.read_bytes()))
        except (OSError, EOFError, zlib.error, ReadError, UnrecognisedFile):
            return None
