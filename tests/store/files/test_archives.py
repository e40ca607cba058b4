import bz2
import gzip
import io
import lzma
import tarfile
import zipfile

import pytest

from store.files import limits
from tests.store import tables
from tests.store.builders import GAME, chart, play_by_play, stored_games

FILES = {"games/a": play_by_play(), "../b": chart()}


def zipped(files):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()


def tarred(files):
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return out.getvalue()


PACKINGS = {
    "zip": zipped(FILES),
    "tar": tarred(FILES),
    "tar.gz": gzip.compress(tarred(FILES)),
    "tar.xz": lzma.compress(tarred(FILES)),
    "tar.bz2": bz2.compress(tarred(FILES)),
    "nested": lzma.compress(
        tarred({"x": zipped({name: gzip.compress(data) for name, data in FILES.items()})})
    ),
}


@pytest.mark.parametrize("packing", PACKINGS)
def test_archives_are_told_by_content_and_never_extracted(load, tmp_path, packing):
    report = load({"misnamed.csv": PACKINGS[packing]})
    assert [game.status for game in report.games] == ["complete"]
    assert [path.name for path in tmp_path.rglob("*") if path.is_file() and "db" not in path.name] == [
        "misnamed.csv"
    ]


def test_a_cut_archive_is_reported_and_its_whole_files_are_kept(load):
    whole = tarred({"a": play_by_play(), "b": play_by_play(game_id=GAME + 1)})
    report = load({"cut.tar": whole[: whole.rindex(b"rosterSpots")]})
    assert [game.game_id for game in report.games] == [str(GAME)]
    assert "cut short" in report.failed[0][1]


def test_a_wrong_checksum_is_reported(load):
    packed = gzip.compress(play_by_play())
    report = load({"a.gz": packed[:-8] + bytes(4) + packed[-4:]})
    assert report.games == []
    assert "damaged" in report.failed[0][1]


def test_documents_and_unknown_archives_say_what_to_do(load):
    report = load({"a.docx": zipped({"[Content_Types].xml": "<a/>"}), "b.7z": b"7z\xbc\xaf\x27\x1c"})
    assert ["no workbook" in report.ignored[0][1], "unpack it" in report.ignored[1][1]] == [True, True]


def test_packing_deeper_than_the_limit_is_refused(load):
    data = play_by_play()
    for _ in range(limits.NESTING):
        data = gzip.compress(data)
    report = load({"deep": data, "too-deep": gzip.compress(data)})
    assert len(report.games) == 1
    assert [cause for _, cause in report.failed] == ["it is packed more deeply than the limit of 6 layers"]


def test_a_decompression_bomb_is_refused_long_before_its_end(load):
    bomb = gzip.compress(b'{"plays": ') + gzip.compress(b" " * (16 * limits.MB), 1) * 50
    [(_, cause)] = load({"bomb.gz": bomb}).failed
    assert "128 MB of filler" in cause


def test_a_file_above_the_limit_is_refused_by_its_declared_size(load):
    member = tarfile.TarInfo("huge")
    member.size = limits.FILE_BYTES + 1
    [(_, cause)] = load({"a.tar": member.tobuf()}).failed
    assert "limit of 4 GB" in cause


@pytest.mark.parametrize(
    ("limit", "value", "content"),
    [
        ("ARCHIVE_FILES", 1, zipped(FILES)),
        ("ARCHIVE_BYTES", 1000, gzip.compress(play_by_play())),
        ("WHOLE_FILE_BYTES", 100, gzip.compress(zipped(FILES))),
        ("GAME_ROWS", 3, tables.CLUB),
        ("TABLE_GAMES", 1, tables.CLUB.replace("1001", "1002", 1)),
        ("EMPTY_ROWS", 5, tables.CLUB + "\n" * 9),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isupper() else "",
)
def test_each_limit_is_named(db, load, monkeypatch, limit, value, content):
    monkeypatch.setattr(limits, limit, value)
    [(_, cause)] = load({"a": content}).failed
    assert "the limit of" in cause
    assert stored_games(db) == []
