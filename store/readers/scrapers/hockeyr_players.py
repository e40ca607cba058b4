"""Who is who in a hockeyR table, which gives ids in some columns and only names in others."""

import re
from functools import partial
from typing import NamedTuple

from store.files.tables import cells
from store.files.tables.rows import Rows
from store.readers.nhl.common import team_code
from store.readers.scrapers.line_changes import SIDES
from store.readers.scrapers.scraped_plays import player_id, player_ids
from store.record import Person

NAMED_IDS = tuple(
    (f"event_{role}_name", f"event_{role}_id") for role in ("player_1", "player_2", "player_3", "goalie")
)
GLOSSARY = (*NAMED_IDS, ("event_player_1_id", "event_team_abbr"))  # a player's teams tell namesakes apart
ON_ICE = {home: [*(f"{side}_on_{n}" for n in range(1, 8)), f"{side}_goalie"] for home, side in SIDES.items()}
# The lists are made of R's column names, and R numbers a name that it meets twice: `Ada.Finch.1`.
_REPEAT_NUMBER = re.compile(r"[._ ]+\d+$")


class LineUp(NamedTuple):
    players: tuple[str, ...]  # with the goalie
    goalie: str | None
    repeats: int  # how many more the row lists, and counts, by naming a player twice


def _name(cell: str) -> str:
    """`J.T. Miller` for `J.T..Miller`."""
    name = _REPEAT_NUMBER.sub("", cells.text(cell))
    return name if " " in name else re.sub(r"(?<=[^\W\d]{2})\.|(?<=\.)\.", " ", name).strip()


def _names(cell: str) -> list[str]:
    return list(filter(None, map(_name, cell.split(","))))


def _initial_and_surname(name: str) -> str:
    return cells.key(name[:1] + name.rpartition(" ")[2])


class HockeyrPlayers:
    def __init__(self, rows: Rows, teams: dict[bool, str]) -> None:
        self._rows = rows
        self._teams = teams
        self._ids: dict[tuple[str, bool | None], str] = {}
        self.people: dict[str, Person] = {}
        self.without_id: set[str] = set()
        self.doubtful: dict[str, tuple[str, str]] = {}  # a name that two players bear: its column and cell
        for change in ("on", "off"):
            pairs = zip(rows.raw(f"players_{change}"), rows.read(f"ids_{change}", player_ids), strict=True)
            for names, ids in dict(pairs).items():
                if len(ids) == names.count(",") + 1:
                    for player, name in zip(ids, names.split(","), strict=True):
                        self._add(player, cells.tidy(name))
        slots = [(slot, f"{slot}_id") for side in ON_ICE.values() for slot in side if f"{slot}_id" in rows]
        for names, column in (*NAMED_IDS, *slots):
            named = dict(zip(rows.read(column, player_id), rows.read(names, _name), strict=True))
            for known, name in named.items():
                if known:
                    self._add(known, name)
        columns = ("players_on", *ON_ICE[True], *ON_ICE[False])
        listed = {cell for column in columns for cell in rows.raw(column)}
        self._listed_names = {cells.key(name) for cell in listed for name in cell.split(",")}

    def _add(self, player: str, name: str) -> Person:
        person = self.people.setdefault(player, Person(player))
        person.name = person.name or name
        return person

    def place(self, player: str | None, home: bool | None) -> None:
        if player and (person := self._add(player, "")).home is None:
            person.home = home

    def place_changed_ids(self, homes: list[bool | None]) -> None:
        for column in ("ids_on", "ids_off"):
            for changed, home in zip(self._rows.read(column, player_ids), homes, strict=True):
                for player in changed:
                    self.place(player, home)

    def changed(self, direction: str, homes: list[bool | None]) -> list[list[str]]:
        """For each row, who comes `on` or goes `off`: by id where the row has ids, or else by name."""
        column = f"players_{direction}"
        listed = self._rows.read(f"ids_{direction}", player_ids)
        names = self._rows.read(column, _names)
        changed = []
        for row, cell in enumerate(self._rows.raw(column)):
            ids = listed[row] or [self._id_of(name, homes[row], column, cell) for name in names[row]]
            for player in ids:
                self.place(player, homes[row])
            changed.append(ids)
        return changed

    def on_ice(self, home: bool, by_name: bool) -> list[LineUp]:
        """A side's line-up at each row. Skaters who have no id there are left out, unless `by_name`."""
        slots = []
        for slot in ON_ICE[home]:
            if f"{slot}_id" in self._rows:
                slots.append(self._rows.read(f"{slot}_id", player_id))
            elif by_name or slot.endswith("goalie"):
                slots.append(self._rows.read(slot, partial(self._listed_id, home=home, column=slot)))
        for player in dict.fromkeys(player for slot in slots for player in slot):
            self.place(player, home)
        for goalie in filter(None, set(slots[-1])):
            self.people[goalie].position = "G"
        line_ups = []
        for listed in zip(*slots, strict=True):
            named = list(filter(None, listed))
            players = tuple(dict.fromkeys(named))
            line_ups.append(LineUp(players, listed[-1], len(named) - len(players)))
        return line_ups

    def _listed_id(self, cell: str, home: bool, column: str) -> str | None:
        name = _name(cell)
        if not name:
            return None
        if len(self._named_here(name, None)) > 1:  # hockeyR lists both namesakes whenever either is on
            self.doubtful.setdefault(name, (column, cell))
        return self._id_of(name, home, column, cell)

    def _id_of(self, name: str, home: bool | None, column: str, cell: str) -> str:
        """From this game first, as names are shared; else from the whole file; else the name itself."""
        if (name, home) not in self._ids:
            ids = self._named_here(name, home) or self._named_in_file(name, home)
            ids = ids or self._spelled_otherwise(name, home)
            if len(ids) > 1:
                self.doubtful.setdefault(name, (column, cell))
            if not ids:
                taken = name in self.people  # by a namesake on the other team
                ids = [f"{name} ({self._teams[bool(home)]})" if taken else name]
                self.without_id.add(ids[0])
            self._ids[name, home] = self._add(ids[0], name).id
        return self._ids[name, home]

    def _may_play_for(self, player: str, home: bool | None) -> bool:
        return home is None or player not in self.people or self.people[player].home in (home, None)

    def _named_here(self, name: str, home: bool | None) -> list[str]:
        namesakes = [one for one in self.people.values() if cells.key(one.name) == cells.key(name)]
        on_this_side = [one.id for one in namesakes if home is not None and one.home == home]
        return on_this_side or [one.id for one in namesakes if self._may_play_for(one.id, home)]

    def _named_in_file(self, name: str, home: bool | None) -> list[str]:
        glossary = self._rows.table.glossary
        key = cells.key(name)
        found = {player for other, ids in glossary if cells.key(other) == key for player in player_ids(ids)}
        namesakes = sorted(player for player in found if self._may_play_for(player, home))
        if len(namesakes) < 2 or home is None:
            return namesakes
        team = self._teams[home]
        team_mates = {player_id(player) for player, code in glossary if team_code(code.strip()) == team}
        return [player for player in namesakes if player in team_mates] or namesakes

    def _spelled_otherwise(self, name: str, home: bool | None) -> list[str]:
        """The plays may say Nick where the changes say Nicholas. Then no change has the plays' spelling."""
        return [
            one.id
            for one in self.people.values()
            if _initial_and_surname(one.name) == _initial_and_surname(name)
            and cells.key(one.name) not in self._listed_names
            and self._may_play_for(one.id, home)
        ]
