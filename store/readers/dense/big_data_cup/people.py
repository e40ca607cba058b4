"""Who a row means. Players go by name until 2024, and by sweater number from 2025."""

from typing import NamedTuple

from store.files.tables import cells
from store.files.tables.person_names import usual_spellings
from store.files.tables.rows import Rows
from store.record import GameRecord, Person

_GOALIE = "go"  # stands for the sweater number of whoever is in goal


class Mention(NamedTuple):
    """A player as a row gives him."""

    label: str  # a name or a sweater number; empty if the cell is blank
    home: bool


def read_labels(rows: Rows, *columns: str) -> list[list[str]]:
    """Each column's names or numbers, with one spelling for each player."""
    read = [rows.read(column, cells.identifier) for column in columns]
    usual = usual_spellings(label for labels in read for label in labels)
    return [[usual[label] if label else "" for label in labels] for labels in read]


def find_people(actors: list[Mention], others: list[Mention], record: GameRecord) -> dict[Mention, Person]:
    """The players of a game, from those who act and those who are only named beside them."""
    acting = set(actors)
    mentions = dict.fromkeys(actors + others)
    if 2 * sum(mention.label.isdecimal() for mention in acting) > len(acting):
        # Some teams dress a skater whose number is blank throughout. He is needed to make five.
        return {one: _by_number(one, record) for one in mentions if one.label or one in acting}
    people = {}
    for mention in mentions:
        has_namesake = Mention(mention.label, not mention.home) in acting
        if mention.label and not has_namesake:
            people[mention] = Person(mention.label, mention.label, mention.home)
        elif mention.label and mention in acting:
            team = record.home if mention.home else record.away
            people[mention] = Person(f"{mention.label} ({team})", mention.label, mention.home)
    return people


def _by_number(mention: Mention, record: GameRecord) -> Person:
    """A number is a player only within his team, and a letter is a team only within its season."""
    team = record.home if mention.home else record.away
    person = Person("", home=mention.home)
    if cells.key(mention.label) == _GOALIE:
        person.name = f"{team} goalie"
        person.position = "G"
    elif mention.label.isdecimal():
        person.number = int(mention.label)
        person.name = f"{team} #{person.number}"
    else:
        person.name = f"{team} {mention.label or 'unnumbered'}"
    person.id = f"{record.default_season} {person.name}"
    return person
