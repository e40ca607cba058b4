"""Who is on the ice in hockey_scraper's events, and in which position."""

from collections import Counter

from store.files.tables import cells
from store.files.tables.rows import Rows
from store.readers.scrapers.line_changes import SIDES
from store.readers.scrapers.scraped_plays import player_name
from store.record import GameRecord, Person

SLOTS = {home: [f"{side}Player{slot}" for slot in range(1, 7)] for home, side in SIDES.items()}
GOALIES = {True: "Home_Goalie", False: "Away_Goalie"}
_FULL_LINE_UP = 6
_FORWARDS = 3
LineUps = list[tuple[str, ...]]


def read_line_ups(rows: Rows, home: bool, people: dict[str, Person], record: GameRecord) -> LineUps:
    """A side's players at each row, with the goalie. They are added to `people`."""
    slots = [slot for slot in SLOTS[home] if f"{slot}_id" in rows]
    ids = {slot: rows.read(f"{slot}_id", cells.identifier) for slot in slots}
    names = {slot: rows.read(slot, player_name) for slot in slots}
    for slot in slots:
        for player, name in dict(zip(ids[slot], names[slot], strict=True)).items():
            if player:
                people.setdefault(player, Person(player, name, home))
    known = _ids_by_name(people, home)
    for slot in slots:
        for row, player in enumerate(ids[slot]):
            if player is None and (name := names[slot][row]):
                # Without him his team would seem short-handed. Another source may have his id.
                ids[slot][row] = stand_in = known.get(cells.key(name), name)
                if stand_in not in people:
                    people[stand_in] = Person(stand_in, name, home)
                    record.notes.append(
                        f"{name} has no id in hockey_scraper's file, so the name stands for one."
                    )
    return [tuple(filter(None, players)) for players in zip(*ids.values(), strict=True)] or [()] * len(rows)


def _ids_by_name(people: dict[str, Person], home: bool) -> dict[str, str]:
    """Without the names that two players of the side share."""
    side = [person for person in people.values() if person.home == home and person.name]
    bearers = Counter(cells.key(person.name) for person in side)
    return {cells.key(person.name): person.id for person in side if bearers[cells.key(person.name)] == 1}


def read_goalies(rows: Rows, home: bool, people: dict[str, Person], line_ups: LineUps) -> list[str | None]:
    """A side's goalie at each row: by id, by name, or else by his place at the end of the line-up."""
    known = _ids_by_name(people, home)
    ids = rows.read(f"{GOALIES[home]}_Id", cells.identifier)
    names = rows.read(GOALIES[home], lambda cell: cells.key(cells.text(cell)))
    goalies = [player or known.get(name) for player, name in zip(ids, names, strict=True)]
    if any(goalies):
        return goalies
    # A skater is last only while the net is empty, so he is found further up at other times.
    skaters = {player for players in set(line_ups) for player in players[:-1]}
    return [players[-1] if players and players[-1] not in skaters else None for players in line_ups]


def guess_positions(people: dict[str, Person], line_ups: LineUps, goalies: list[str | None]) -> None:
    """At full strength the report lists three forwards, two defencemen and the goalie."""
    in_defence: Counter[str] = Counter()
    for (players, goalie), count in Counter(zip(line_ups, goalies, strict=True)).items():
        if goalie in people:
            people[goalie].position = "G"
        if len(players) == _FULL_LINE_UP and players[-1] == goalie:
            for slot, player in enumerate(players[:-1]):
                in_defence[player] += count if slot >= _FORWARDS else -count
    for player, vote in in_defence.items():
        people[player].position = people[player].position or ("D" if vote > 0 else "F")
