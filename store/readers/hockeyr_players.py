"""Who is who in a hockeyR table, which gives ids in some columns and only names in others."""

import re
from collections import Counter, defaultdict

from store.record import Person, Shift
from store.tables import cells
from store.tables.rows import Rows

SIDES = {True: "home", False: "away"}
NAMED_IDS = tuple(
    (f"event_{role}_name", f"event_{role}_id") for role in ("player_1", "player_2", "player_3", "goalie")
)
ON_ICE = {home: [*(f"{side}_on_{n}" for n in range(1, 8)), f"{side}_goalie"] for home, side in SIDES.items()}


def player_id(cell: str) -> str | None:
    value = cells.identifier(cell)
    return None if value == "0" else value


def player_ids(cell: str) -> list[str]:
    listed = re.findall(r"\d{6,}", cell)
    return listed if len(listed) > 1 else list(filter(None, [player_id(cell)]))


def _name(cell: str) -> str:
    """`J.T. Miller` for `J.T..Miller`."""
    name = cells.text(cell)
    return name if " " in name else re.sub(r"(?<=[^\W\d]{2})\.|(?<=\.)\.", " ", name).strip()


class Players:
    def __init__(self, rows: Rows) -> None:
        self._rows = rows
        self.people: dict[str, Person] = {}
        self.without_id: set[str] = set()
        for change in ("on", "off"):
            pairs = zip(rows.raw(f"players_{change}"), rows.read(f"ids_{change}", player_ids), strict=True)
            for names, ids in dict(pairs).items():
                if len(ids) == names.count(",") + 1:
                    for player, name in zip(ids, names.split(","), strict=True):
                        self._add(player, cells.tidy(name))
        slots = [(slot, f"{slot}_id") for side in ON_ICE.values() for slot in side if f"{slot}_id" in rows]
        for names, column in (*NAMED_IDS, *slots):
            for known, name in dict(
                zip(rows.read(column, player_id), rows.read(names, _name), strict=True)
            ).items():
                if known:
                    self._add(known, name)

    def _add(self, player: str, name: str) -> Person:
        person = self.people.setdefault(player, Person(player))
        person.name = person.name or name
        return person

    def place(self, player: str | None, home: bool | None) -> None:
        if player and (person := self._add(player, "")).home is None:
            person.home = home

    def on_ice(self, home: bool) -> tuple[list[tuple[str, ...]], list[str | None]]:
        """For each row, a side's players with the goalie, and the goalie."""
        slots = [
            self._rows.read(f"{slot}_id", player_id)
            if f"{slot}_id" in self._rows
            else self._rows.read(slot, lambda cell: self._id_of(_name(cell), home))
            for slot in ON_ICE[home]
        ]
        line_ups = [tuple(dict.fromkeys(filter(None, players))) for players in zip(*slots, strict=True)]
        for player in dict.fromkeys(player for slot in slots for player in slot):
            self.place(player, home)
        for goalie in filter(None, set(slots[-1])):
            self.people[goalie].position = "G"
        return line_ups, slots[-1]

    def _id_of(self, name: str, home: bool) -> str | None:
        """From this game first, as names are shared; else from the whole file; else the name itself."""
        if not name:
            return None
        key = cells.key(name)
        here = [
            one.id for one in self.people.values() if cells.key(one.name) == key and one.home in (home, None)
        ]
        if here:
            return here[0]
        ids = {
            found
            for other, ids in self._rows.table.glossary
            if cells.key(other) == key
            for found in player_ids(ids)
        }
        if len(ids) != 1:
            self.without_id.add(name)
        return self._add(ids.pop() if len(ids) == 1 else name, name).id


def shifts_from_changes(
    rows: Rows, order: list[int], clock: list[tuple[int, float | None]], people: dict[str, Person]
) -> list[Shift]:
    """From the row that brings a player on to the one that takes him off, or to the period's end."""
    coming, going = rows.read("ids_on", player_ids), rows.read("ids_off", player_ids)
    moves: dict[tuple[str, int], dict[float, int]] = defaultdict(Counter)
    period_ends: dict[int, float] = {}
    for row in order:
        period, second = clock[row]
        if second is not None:
            period_ends[period] = second
            for players, step in ((coming[row], 1), (going[row], -1)):
                for player in players:
                    moves[player, period][second] += step
    shifts = []
    for (player, period), steps in moves.items():
        home = people[player].home if player in people else None
        team = "" if home is None else SIDES[home]
        open_shifts, start = 0, 0.0  # overlapping shifts bring a player on twice
        for second, step in steps.items():
            if open_shifts and second > start:
                shifts.append(Shift(team, player, period, start, second))
            open_shifts, start = max(open_shifts + step, 0), second
        if open_shifts and period_ends[period] > start:
            shifts.append(Shift(team, player, period, start, period_ends[period]))
    return shifts
