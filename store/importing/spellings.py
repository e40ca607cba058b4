"""One spelling for a league, team or player whose name people type in either letter case."""

from collections import Counter
from collections.abc import Iterable

from store.files.tables.person_names import given_name_first, name_key
from store.record import GameRecord

Spellings = dict[str, str]  # folded name -> the spelling to use


def choose_spellings(names: Iterable[str]) -> Spellings:
    """The commonest of each name's spellings. Among equals, `Owls` goes before `OWLS` and `owls`."""
    counts = Counter(names)
    worst_first = sorted(
        counts, key=lambda name: (counts[name], not (name.isupper() or name.islower()), name)
    )
    return {name_key(name): name for name in worst_first}


def names_in(record: GameRecord) -> tuple[str, ...]:
    """The teams and the players' ids."""
    return tuple(filter(None, (record.home, record.away, *(person.id for person in record.roster))))


def respell(record: GameRecord, spellings: Spellings) -> None:
    changes = {name: spellings.get(name_key(name), name) for name in names_in(record)}
    if all(old == new for old, new in changes.items()):
        return

    def spelt(name: str) -> str:
        return changes.get(name, name)

    record.home = spelt(record.home)
    record.away = spelt(record.away)
    for person in record.roster:
        if name_key(person.name) == name_key(person.id):
            person.name = given_name_first(spelt(person.id))
    record.change_player_ids(spelt)
