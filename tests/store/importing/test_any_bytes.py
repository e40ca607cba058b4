"""Whatever the bytes: a result or a clear error, never a traceback or a half-stored game."""

import gzip
import os
import re
import tempfile
from functools import cache
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from store.db.catalogue import list_seasons
from store.db.connection import open_database
from store.db.season_frames import load_season_frames
from store.importing.importer import import_paths
from tests.store import builders, tables
from tests.store.files.test_archives import PACKINGS

_CLUB_SHIFTS = [
    tables.club_row("shift", 0, "Owls" if n < 200 else "Foxes", n, end=90) for n in (101, 102, 201)
]
SEEDS = {
    "play-by-play": builders.play_by_play(),
    "archived feed": builders.archived_feed(
        [builders.feed_play("GOAL", 9, 1, {101: "Scorer", 102: "Assist"})] * 4
    ),
    "chart": builders.chart(),
    "html": builders.html_report(True),
    "hockey_scraper": tables.to_csv(tables.scraper_rows()).encode(),
    "hockeyr": tables.to_csv(tables.hockeyr_rows()).encode(),
    "irl-dk": tables.IRL_DK.encode(),
    "big data cup": tables.BIG_DATA_CUP.encode(),
    "big data cup of 2021": tables.BIG_DATA_CUP_2021.encode(),
    "club": tables.CLUB.encode(),
    "club with shifts": tables.to_csv(
        [*_CLUB_SHIFTS, tables.club_row("goal", 5, home_on_ice="1|2|3")]
    ).encode(),
    "gzip": gzip.compress(tables.CLUB.encode(), mtime=0),
    **{name: PACKINGS[name] for name in ("zip", "tar", "nested")},
}
ODD_VALUES = [
    b"", b"0", b"-1", b"4", b"101", b"201", b"300", b"9" * 30, b"1e400", b"1e308", b"0.5", b"NaN", b"null",
    b"[]", b"{}", b"true", b'"', b",", b"\n", b"\0", b"\xff", b"99:99", b"\\ud800", b"G",
    "²".encode(), "٣".encode(),
]  # fmt: skip
_TOKEN = re.compile(rb"[\w.:-]+")
checked = settings(
    max_examples=int(os.environ.get("HOCKEYTUI_EXAMPLES", 20)),
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)


@st.composite
def damaged(draw, data):
    random = draw(st.randoms(use_true_random=True))
    for _ in range(draw(st.integers(1, 4))):
        tokens = [match.span() for match in _TOKEN.finditer(data)] or [(0, 0)]
        start, end = random.choice(tokens)
        odd = random.choice(ODD_VALUES) if random.random() < 0.9 else random.randbytes(end - start)
        kind = random.random()
        if kind < 0.6:
            data = data[:start] + odd + data[end:]
        elif kind < 0.9:
            data = data.replace(data[start:end] or b"?", odd)
        else:
            data = data[:start]
    return data


@cache
def blank_database():
    """Copying it is far quicker than running the migrations for every example."""
    with tempfile.TemporaryDirectory() as name:
        path = Path(name) / "blank.db"
        with open_database(path):
            pass
        return path.read_bytes()


def new_database(folder):
    path = Path(folder) / "test.db"
    path.write_bytes(blank_database())
    return open_database(path)


def check(content):
    """The file is imported beside a sound game, of which it may be another source."""
    with tempfile.TemporaryDirectory() as name, new_database(name) as db:
        db.execute("PRAGMA synchronous = OFF")
        files = {"odd": content, "plays": builders.play_by_play(), "away": builders.html_report(False)}
        for file, data in files.items():
            (Path(name) / file).write_bytes(data)
        report = import_paths(db, [Path(name) / file for file in files])
        assert all(cause for _, cause in report.failed + report.ignored)
        assert str(builders.GAME) in {game.game_id for game in report.games}
        rows = db.execute(
            "SELECT status, reason, events, (SELECT count(*) FROM events WHERE game = id) FROM games"
        )
        for status, reason, promised, stored in rows:
            assert promised == stored
            assert (status == "skipped") == (stored == 0)
            assert (status == "complete") == (reason == "")
        for season in list_seasons(db):
            if season.games_with_plays:
                assert len(load_season_frames(db, season.id)[1]["games"]) == season.games_with_plays


@pytest.mark.parametrize("kind", SEEDS)
@checked
@given(data=st.data())
def test_damaged_files(kind, data):
    check(data.draw(damaged(SEEDS[kind])))


@checked
@given(
    st.sampled_from([b"", b"{", b"[{", b"<", b"PAR1", b"\xff\xfe", b"\x1f\x8b", b"PK\x03\x04", b"BZh"]),
    st.binary(),
)
def test_arbitrary_bytes(start, rest):
    check(start + rest)
