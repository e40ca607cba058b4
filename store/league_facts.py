"""What a file can say of a league apart from any game's plays: its schedule, its rules and its people."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from store.db.people import Biography

SCHEDULED = "scheduled"
POSTPONED = "postponed"  # still to be played, on a day that is not known
FINISHED = "finished"
CANCELLED = "cancelled"


class Fixture(NamedTuple):
    """A game on the schedule. Whatever its source does not know is empty."""

    game_id: str
    date: str
    away: str
    home: str
    state: str = SCHEDULED
    league: str = ""
    season: str = ""
    playoffs: bool = False


class StatedRules(NamedTuple):
    league: str
    season: str  # the first for which they hold; empty for all
    rules: dict[str, Any]  # by the fields of `Rules`, in JSON's types


@dataclass
class LeagueFacts:
    league: str = ""  # of the people
    people: list[Biography] = field(default_factory=list)
    fixtures: list[Fixture] = field(default_factory=list)
    rules: list[StatedRules] = field(default_factory=list)
