"""A club whose every shift is scripted, so that its lines and units are known.

A skater's name is his place: C1 centres the first line, between L1 and R1, and A1 and B1 are the first pair.
The opponents' names have an x before them.
"""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import hockeytui
from tests.leagues import run

GAMES = 12
_HEADER = "game_id,date,home_team,away_team,period,clock,end,team,event,player,position,opponent,x,y"
_POSITIONS = {"L": "L", "C": "C", "R": "R", "A": "D", "B": "D", "G": "G"}
_FIVE = "L1 C1 R1 A1 B1"
_FOUR = "L3 C3 A2 B2"


class Shift(NamedTuple):
    seconds: int
    own: str
    theirs: str = _FIVE


# At 5v5 the second line and pair play more than the first. Special teams make up for it.
_PERIOD = (
    Shift(180, "L1 C1 R1 A1 B1"),
    Shift(260, "L2 C2 R2 A2 B2"),
    Shift(200, "L3 C3 R3 A3 B3"),
    Shift(180, "L4 C4 R4 A2 B2"),
    Shift(10, "L2 C3 R4 A3 B3"),
    Shift(120, "L1 C1 R1 R2 A1", _FOUR),
    Shift(60, "L1 C1 R1 L2 A1", _FOUR),
    # The second unit is never the same five for long.
    Shift(12, "L2 C2 L3 R3 B1", _FOUR),
    Shift(10, "L2 C2 L3 C3 B1", _FOUR),
    Shift(8, "L2 C2 R4 R3 B1", _FOUR),
    Shift(100, "C1 R1 A1 B1"),
    Shift(60, "C3 L3 A3 B3"),
)


def _substitutes(game: int, seconds: int) -> Mapping[str, str]:
    """L2 misses three games. He is back for the last, but only for the shortest shifts."""
    if game == GAMES:
        return {"L2": "L4"} if seconds > 60 else {}
    return {"L2": "L4", "L4": "L5"} if game >= GAMES - 3 else {}


def _rows(game: int, period: int) -> Iterator[str]:
    def shift(team: str, prefix: str, name: str, start: int, end: int) -> str:
        # R1 is listed as a centre, as many wingers are.
        position = "C" if name == "R1" else _POSITIONS[name[0]]
        return f"{start},{end},{team},shift,{prefix}{name},{position},,,"

    yield shift("Owls", "", "G1", 0, 1200)
    yield shift("Foxes", "x", "G1", 0, 1200)
    start = 0
    for seconds, own, theirs in _PERIOD:
        names = [_substitutes(game, seconds).get(name, name) for name in own.split()]
        end = start + seconds
        yield from (shift("Owls", "", name, start, end) for name in names)
        yield from (shift("Foxes", "x", name, start, end) for name in theirs.split())
        rival = f"x{theirs.split()[1]}"
        yield f"{start},,Owls,faceoff,{names[1]},,{rival},0,0"
        if own == _FIVE:  # R1 takes more faceoffs than C1, but only in the end zones
            yield from (f"{start + later},,Owls,faceoff,R1,,{rival},69,22" for later in (20, 40, 60))
        kind = "goal" if seconds == 260 and period == 1 + game % 3 else "shot"
        yield f"{start + 3},,Owls,{kind},{names[1]},,,{60 + game},0"
        yield f"{start + 6},,Foxes,shot,{rival},,,{55 + game},0"
        start = end


def scripted_club(folder: Path) -> hockeytui.Database:
    rows = [
        f"{game},2031-01-{game:02},Owls,Foxes,{period},{row}"
        for game in range(1, GAMES + 1)
        for period in (1, 2, 3)
        for row in _rows(game, period)
    ]
    (folder / "games.csv").write_text("\n".join([_HEADER, *rows]))
    run(folder / "club.db", "import", folder / "games.csv")
    run(folder / "club.db", "fit")
    return hockeytui.open(folder / "club.db")
