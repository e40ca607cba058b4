"""Who played, gathered from every record of a game."""

from collections import Counter
from collections.abc import Iterable
from copy import copy

from store.files.tables import cells
from store.record import GameRecord, Person, Play, Shift


def identify_by_name(records: list[GameRecord]) -> None:
    """Give a player whom one NHL source knows by name alone the id that another source has for him."""
    for record in records:
        unnumbered = [person for person in record.roster if not person.id.isdigit()]
        if not record.rules.has_official_scorers or not unnumbered:
            continue
        numbered = [person for other in records for person in other.roster if person.id.isdigit()]
        ids = {}
        for person in unnumbered:
            teammates = [other for other in numbered if other.home == person.home]
            namesakes = _namesakes(person.name or person.id, teammates, {one.id for one in record.roster})
            if len(namesakes) == 1:
                ids[person.id] = namesakes.pop()
        if ids:
            _replace_ids(record, ids)


def _namesakes(name: str, teammates: list[Person], listed: set[str]) -> set[str]:
    """Ids of those with this name. Failing any, of those not `listed` with its surname: Quinn for Quintin."""
    same_name = {other.id for other in teammates if cells.key(other.name) == cells.key(name)}
    return same_name or {other.id for other in teammates if _surname(other.name) == _surname(name)} - listed


def _surname(name: str) -> str:
    return cells.key(name.rpartition(" ")[2])


def _replace_ids(record: GameRecord, ids: dict[str, str]) -> None:
    record.change_player_ids(lambda player: ids.get(player, player))


def merge_rosters(records: Iterable[GameRecord]) -> dict[str, Person]:
    """Each detail comes from the first record that knows it."""
    people: dict[str, Person] = {}
    for record in records:
        for person in record.roster:
            known = people.get(person.id)
            if known is None:
                people[person.id] = copy(person)
                continue
            for field in ("name", "home", "position", "number", "shoots", "birth_date"):
                if getattr(known, field) in (None, ""):
                    setattr(known, field, getattr(person, field))
            known.starter |= person.starter
    return people


def add_players_of_plays(people: dict[str, Person], plays: list[Play], repairs: Counter[str]) -> None:
    """Give a side to players whom the plays name but no roster places."""

    def place(player: str | None, home: bool) -> None:
        if player is None:
            return
        person = people.get(player)
        if person is None:
            people[player] = Person(player, home=home)
            repairs["players missing from the roster"] += 1
        elif person.home is None:
            person.home = home

    for home_on_ice, away_on_ice in dict.fromkeys((play.home_on_ice, play.away_on_ice) for play in plays):
        for player in home_on_ice:
            place(player, True)
        for player in away_on_ice:
            place(player, False)
    teammates = dict.fromkeys((play.player, play.receiver, play.assists, play.home) for play in plays)
    for actor, receiver, assists, home in teammates:
        if home is not None:
            for named in (actor, receiver, *assists):
                place(named, home)


def sides_of_teams(shifts: list[Shift], people: dict[str, Person], home: str, away: str) -> dict[str, bool]:
    """Whether each team label in the shifts is the home side; teams that are not playing are left out.

    Sources spell team codes differently, so an unknown code goes by the majority of its players.
    """
    sides = {"home": True, "away": False, home: True, away: False}
    votes: dict[str, Counter[bool | None]] = {}
    for team, player in {(shift.team, shift.player) for shift in shifts if shift.team not in sides}:
        person = people.get(player or "")
        votes.setdefault(team, Counter())[person.home if person else None] += 1
    for team, vote in votes.items():
        for side in (True, False):
            if vote[side] * 2 > vote.total():
                sides[team] = side
    return sides
