"""Opens compressed files and archives by their content, as streams: nothing is written to disk."""

import bz2
import gzip
import io
import lzma
import struct
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import IO, Any

from store.errors import LimitError, ReadError, StoreError, UnrecognisedFile
from store.files import limits
from store.files.limits import size_text

Leaf = tuple[str, IO[bytes] | StoreError]  # a file's name, and its content or what is wrong with it

_BLOCK = 1 << 16
_DECOMPRESSORS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"\xfd7zXZ\0": lzma.open,
    b"BZh": bz2.open,
}
_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_UNSUPPORTED = {b"7z\xbc\xaf": "a 7-Zip", b"Rar!\x1a": "a RAR", b"\x28\xb5\x2f\xfd": "a Zstandard"}
_OFFICE_MEMBERS = {"[Content_Types].xml", "META-INF/manifest.xml"}
# RuntimeError is zipfile's word for a password or an unknown method.
_DAMAGE = (
    OSError, EOFError, ValueError, OverflowError, RuntimeError, struct.error, zlib.error, lzma.LZMAError,
    tarfile.TarError, zipfile.BadZipFile,
)  # fmt: skip


@dataclass
class _Budget:
    """What has come out of one archive so far, through all its layers."""

    files: int = 0
    size: int = 0
    filler: int = 0
    unsampled: int = 0

    def add_file(self, declared_size: int) -> None:
        self.files += 1
        if self.files > limits.ARCHIVE_FILES:
            raise LimitError(f"it holds more than the limit of {limits.ARCHIVE_FILES:,} files")
        if declared_size > limits.FILE_BYTES:
            raise LimitError(f"it holds a file above the limit of {size_text(limits.FILE_BYTES)}")

    def add_size(self, size: int) -> None:
        self.size += size
        if self.size > limits.ARCHIVE_BYTES:
            raise LimitError(f"it unpacks to more than the limit of {size_text(limits.ARCHIVE_BYTES)}")

    def add_bytes(self, block: bytes) -> None:
        self.add_size(len(block))
        self.unsampled += len(block)
        # Spots a decompression bomb long before the size does. Hockey data shrinks about tenfold.
        if self.unsampled >= limits.MB and len(sample := block[:16384]) >= 4096:
            if len(zlib.compress(sample, 1)) * 40 < len(sample):
                self.filler += self.unsampled
            self.unsampled = 0
        if self.filler > limits.FILLER_BYTES:
            raise LimitError(
                f"it unpacks to more than the limit of {size_text(limits.FILLER_BYTES)} of filler"
            )


@contextmanager
def _damage_as_read_error() -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise ReadError(f"cannot be unpacked, being damaged, cut short or locked ({error})") from error


class _Rejoined(io.RawIOBase):
    """Bytes that were taken from a stream, and then the rest of it."""

    def __init__(self, head: bytes, rest: IO[bytes], budget: _Budget | None) -> None:
        self._head = memoryview(head)
        self._rest = rest
        self._budget = budget

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        block: bytes | memoryview
        if self._head:
            block = self._head[: len(buffer)]
            self._head = self._head[len(buffer) :]
        else:
            with _damage_as_read_error():
                block = self._rest.read(min(len(buffer), limits.MB))
            if self._budget:
                self._budget.add_bytes(block)
        buffer[: len(block)] = block
        return len(block)


def rejoin(head: bytes, rest: IO[bytes], budget: _Budget | None = None) -> IO[bytes]:
    return io.BufferedReader(_Rejoined(head, rest, budget), _BLOCK)


def read_whole(stream: IO[bytes]) -> bytes:
    whole = io.BytesIO()
    while block := stream.read(limits.MB):
        whole.write(block)
        if whole.tell() > limits.WHOLE_FILE_BYTES:
            raise LimitError(f"larger than the limit of {size_text(limits.WHOLE_FILE_BYTES)} for its kind")
    return whole.getvalue()


def is_packed(head: bytes) -> bool:
    """Whether these first 512 bytes open a compressed file or an archive."""
    return head.startswith((*_DECOMPRESSORS, *_ZIP)) or head[257:262] == b"ustar"


def unpack(file: IO[bytes], name: str) -> Iterator[Leaf]:
    """Each plain file or workbook within a seekable file, or else that file.

    Read each stream before taking the next. Raises LimitError, as do the streams.
    """
    return _leaves(file, name, _Budget(), 0)


def _leaves(stream: IO[bytes], name: str, budget: _Budget, depth: int) -> Iterator[Leaf]:
    try:
        with _damage_as_read_error():
            head = stream.read(512)
            if depth == 0:
                stream.seek(0)
            else:
                stream = rejoin(head, stream, budget)
            if is_packed(head):
                if depth >= limits.NESTING:
                    raise LimitError(f"it is packed more deeply than the limit of {limits.NESTING} layers")
                yield from _layer(stream, head, name, budget, depth + 1)
            elif kind := next((kind for magic, kind in _UNSUPPORTED.items() if head.startswith(magic)), None):
                raise UnrecognisedFile(f"{kind} archive; unpack it first")
            else:
                yield name, stream
    except LimitError:
        raise
    except StoreError as error:
        yield name, error


def _layer(stream: IO[bytes], head: bytes, name: str, budget: _Budget, depth: int) -> Iterator[Leaf]:
    if head[257:262] == b"ustar":
        with tarfile.open(fileobj=stream, mode="r|", bufsize=_BLOCK) as tar:
            for member in tar:
                budget.add_file(member.size)
                if member.isfile() and (content := tar.extractfile(member)):
                    yield from _leaves(content, _inner_name(name, member.name), budget, depth)
        while stream.read(_BLOCK):  # a compressor's checksum comes last
            pass
    elif head.startswith(_ZIP):
        yield from _zip_members(
            stream if stream.seekable() else io.BytesIO(read_whole(stream)), name, budget, depth
        )
    else:
        decompress = next(opener for magic, opener in _DECOMPRESSORS.items() if head.startswith(magic))
        with decompress(stream) as content:
            yield from _leaves(content, name, budget, depth)


def _zip_members(stream: IO[bytes], name: str, budget: _Budget, depth: int) -> Iterator[Leaf]:
    with zipfile.ZipFile(stream) as archive:
        if _holds_sheets(archive):
            budget.add_size(sum(member.file_size for member in archive.infolist()))
            stream.seek(0)
            yield name, stream
            return
        if _OFFICE_MEMBERS.intersection(archive.namelist()):
            raise UnrecognisedFile("an office document that is no workbook")
        members = [member for member in archive.infolist() if not member.filename.endswith("/")]
        for member in members:
            budget.add_file(member.file_size)
        for member in members:
            inner = _inner_name(name, member.filename)
            try:
                with _damage_as_read_error():
                    content = archive.open(member)
            except ReadError as error:
                yield inner, error
                continue
            with content:
                yield from _leaves(content, inner, budget, depth)


def _holds_sheets(archive: zipfile.ZipFile) -> bool:
    members = archive.namelist()
    if "mimetype" in members:
        with archive.open("mimetype") as kind:
            return b"opendocument.spreadsheet" in kind.read(100)
    return "xl/workbook.xml" in members or "xl/workbook.bin" in members


def _inner_name(archive: str, member: str) -> str:
    return f"{archive}/{member.removeprefix('./').encode(errors='replace').decode()}"
