"""What a caller gives a question besides its arguments: filters, and a database to fit."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

from hockeytui.analysis.common.scope_words import usual_strength
from hockeytui.analysis.teams.last_season import season_of_teams
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from store.db.catalogue import SeasonEntry


@dataclass
class Asking:
    """A question settles its `filters`, calls `fitted`, and then looks up the names that were typed."""

    library: Library
    filters: Filters
    names_a_strength: bool
    fit: Callable[[SeasonEntry, list[str]], object]
    hold: Callable[[Filters, list[str], bool], Library]  # fits these steps, and holds the database still
    notes: list[str] = field(default_factory=list)  # for the top of the answer
    looks_ahead: bool = False

    def look_ahead(self) -> None:
        """To a season that need only have a schedule."""
        self.looks_ahead = True

    def in_a_season_of(self, *teams: str) -> None:
        self.filters, self.notes = season_of_teams(self.library, self.filters, teams)

    def at_usual_strength(self) -> None:
        if not self.names_a_strength:
            self.filters = replace(self.filters, strength=usual_strength(self.library.entries(self.filters)))

    def fitted(self, steps: Iterable[str]) -> tuple[Library, Filters]:
        """With the chosen model as well."""
        return self.hold(self.filters, [self.filters.model, *steps], self.looks_ahead), self.filters
