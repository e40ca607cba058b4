"""What a player's totals lack, so that each total can say so where it stands."""

from typing import NamedTuple

from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.text import counted
from store.db.catalogue import SeasonEntry
from store.db.dressed import count_gaps


class Gaps(NamedTuple):
    without_plays: int  # games of the player's teams, for which nobody is known to have dressed
    without_ice_time: int  # games that the player dressed for

    def missing_games(self) -> list[str]:
        if not self.without_plays:
            return []
        return [f"The totals leave out {counted(self.without_plays, 'game')} of the team's without plays."]

    def __str__(self) -> str:
        lacking = [counted(self.without_plays, "game")] if self.without_plays else []
        lacking += [f"TOI in {self.without_ice_time}"] if self.without_ice_time else []
        return ", ".join(lacking)


def gaps_in(library: Library, entries: list[SeasonEntry], player_id: str, filters: Filters) -> Gaps:
    days = filters.start or "", min(filter(None, (filters.end, filters.as_of)), default="9999")
    with library.open() as db:
        counts = [count_gaps(db, entry.id, player_id, *days) for entry in entries]
    return Gaps(sum(count[0] for count in counts), sum(count[1] for count in counts))


def gaps_of(library: Library, filters: Filters, player_id: str) -> Gaps:
    return gaps_in(library, library.entries(filters), player_id, filters)
