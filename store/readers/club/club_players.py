"""Who is who in a club's CSV: the players that its rows name, their line-ups and their details."""

import re
from collections.abc import Iterable
from functools import partial
from itertools import chain
from typing import NamedTuple

from store.files.tables import cells
from store.files.tables.dates import day_comes_first, read_date
from store.files.tables.person_names import given_name_first, name_key, usual_spellings
from store.files.tables.rows import Rows
from store.record import Person

# Each column that names one player, and whether he is on the acting team.
_ROLES = {"player": True, "opponent": False, "assist1": True, "assist2": True, "receiver": True}
_LINE_UPS = {"home_on_ice": True, "away_on_ice": False}
_POSITIONS = {
    "LW": "L", "RW": "R", "LD": "D", "RD": "D", "GK": "G", "GOALIE": "G", "": "",
    **{code: code for code in "CLRFDG"},
}  # fmt: skip
_HANDS = {"l": "L", "left": "L", "r": "R", "right": "R", "": ""}
_NOBODY = frozenset({"bench", "team", "benchminor"})
_LONGEST_LINE_UP = 8


class NamedPlayers(NamedTuple):
    """The players of each row by column, each player in one spelling."""

    roles: dict[str, list[str | None]]
    line_ups: dict[str, list[tuple[str, ...]]]


def is_the_bench(cell: str) -> bool:
    return cells.key(cell) in _NOBODY


def named_players(rows: Rows) -> NamedPlayers:
    roles = {column: rows.read(column, _player) for column in _ROLES}
    mentions = list(filter(None, chain(*roles.values())))
    split = partial(
        _line_up,
        known=set(map(name_key, mentions)),
        surnames_first=any(given_name_first(name) != name for name in set(mentions)),
    )
    line_ups = {column: rows.read(column, split) for column in _LINE_UPS}
    listed = set(chain(*line_ups.values()))
    usual = usual_spellings(chain(mentions, *listed))
    respelt = {line_up: tuple(usual[player] for player in line_up) for line_up in listed}
    return NamedPlayers(
        {column: [player and usual[player] for player in players] for column, players in roles.items()},
        {column: [respelt[line_up] for line_up in lists] for column, lists in line_ups.items()},
    )


def _player(cell: str) -> str | None:
    return None if is_the_bench(cell) else cells.identifier(cell)


def _line_up(cell: str, known: set[str], surnames_first: bool) -> tuple[str, ...]:
    """`known` holds the keys of the players whom other columns name, one to a cell."""
    listed: Iterable[str]
    if re.search("[|;,]", cell) or name_key(cells.tidy(cell)) in known:
        pieces = re.split("[|;]", cell)
        listed = chain(*(_split_at_commas(piece, known, surnames_first, len(pieces) > 1) for piece in pieces))
    else:
        listed = cell.split()
    players = tuple(filter(None, map(cells.identifier, listed)))
    if len(players) > _LONGEST_LINE_UP:
        raise ValueError("lists more than eight players; put | between names")
    return players


def _split_at_commas(piece: str, known: set[str], surnames_first: bool, between_bars: bool) -> list[str]:
    """A comma stands between two players, or within a name such as `Ek, Kim`."""
    parts = list(filter(None, map(cells.tidy, piece.split(","))))
    if len(parts) < 2:
        return parts
    if name_key(cells.tidy(piece)) in known:
        return [piece]
    if any(name_key(part) in known for part in parts) or all(re.search(r"\d", part) for part in parts):
        return parts
    if between_bars and len(parts) == 2:
        return [piece]
    if not surnames_first or all(" " in part for part in parts):
        return parts
    if len(parts) % 2:
        raise ValueError("has commas both within names and between them; put | between names")
    return [f"{surname}, {given}" for surname, given in zip(parts[::2], parts[1::2], strict=True)]


def read_roster(rows: Rows, named: NamedPlayers, homes: list[bool | None]) -> list[Person]:
    people: dict[str, Person] = {}

    def dress(player: str, home: bool | None, row: int, column: str) -> Person:
        person = people.setdefault(player, Person(player, "", home))
        if home is not None and person.home not in (home, None):
            raise rows.error(row, column, f"puts {player} on both teams; give each player an id of their own")
        person.home = person.home if home is None else home
        return person

    details = (
        rows.read("name", cells.text),
        rows.read("position", _position),
        rows.read("number", cells.whole),
        rows.read_or_note("shoots", _hand),
        _birth_dates(rows),
    )
    descriptions = zip(named.roles["player"], homes, *details, strict=True)
    last_rows = {description: row for row, description in enumerate(descriptions)}
    for (player, home, name, position, number, shoots, born), row in last_rows.items():
        if player:
            person = dress(player, home, row, "player")
            person.name = name or person.name
            person.position = position or person.position
            person.number = person.number if number is None else number
            person.shoots = shoots or person.shoots
            person.birth_date = born or person.birth_date
    for column, home in _LINE_UPS.items():
        last_row_of = {line_up: row for row, line_up in enumerate(named.line_ups[column])}
        for line_up, row in last_row_of.items():
            for player in line_up:
                dress(player, home, row, column)
    for column, same_side in _ROLES.items():
        for player, home in dict.fromkeys(zip(named.roles[column], homes, strict=True)):
            if player and home is not None:
                people.setdefault(player, Person(player, home=home == same_side))
    for person in people.values():
        if not person.name and not re.search(r"\d", person.id):
            person.name = person.id
        person.name = given_name_first(person.name)
    return list(people.values())


def _position(cell: str) -> str:
    if (code := cells.text(cell).upper()) not in _POSITIONS:
        raise ValueError("is not one of C, L, R, F, D and G")
    return _POSITIONS[code]


def _hand(cell: str) -> str:
    if (hand := cells.word(cell)) not in _HANDS:
        raise ValueError("is neither L nor R")
    return _HANDS[hand]


def _birth_dates(rows: Rows) -> list[str | None]:
    day_first = day_comes_first(set(rows.raw("birth_date")))
    if day_first is None:
        day_first = rows.table.day_first
    days = rows.read_or_note("birth_date", partial(read_date, day_first=day_first))
    return [day.isoformat() if day else None for day in days]
