"""How much an import accepts. Each limit is far above a real season; docs/data.md states them."""

MB = 1 << 20
GB = 1 << 30

FILE_BYTES = 4 * GB  # a table, unpacked: it is read as a stream
WHOLE_FILE_BYTES = 512 * MB  # JSON, HTML, Parquet, workbooks and a zip within an archive are held in memory
ARCHIVE_BYTES = 32 * GB  # everything that comes out of one archive
FILLER_BYTES = 128 * MB  # of that, stretches that merely repeat a few bytes
ARCHIVE_FILES = 200_000
NESTING = 6  # layers of packing; .tar.gz is two
SHEET_CELLS = 50_000_000  # rows times columns, up to the last filled cell of a sheet
GAME_ROWS = 100_000
TABLE_GAMES = 50_000
EMPTY_ROWS = 2_000_000  # a spreadsheet can pad a table to a million rows


def size_text(size: int) -> str:
    return f"{size // GB} GB" if size >= GB else f"{size // MB} MB"
