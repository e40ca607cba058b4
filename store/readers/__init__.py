"""One reader for each format. `read_records` recognises a file by its content."""

from store.errors import ReadError, UnrecognisedFile
from store.readers import nhl_json
from store.record import GameRecord


def read_records(data: bytes, name: str) -> list[GameRecord]:
    """The games in a file's bytes. Raises ReadError or UnrecognisedFile."""
    data = data.removeprefix(b"\xef\xbb\xbf")
    if not data.strip():
        return [nhl_json.problem_record(data, name, ReadError("the file is empty"))]
    if data[:100].lstrip().startswith(b"{"):
        return [nhl_json.read(data, name)]
    raise UnrecognisedFile("not hockey data")
