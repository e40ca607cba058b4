"""A traded player's teams share one cell, as in `NYI/MTL`. A team's own name may hold a slash too."""

from collections.abc import Collection

from hockeytui.core.filters import Filters
from hockeytui.core.library import Library

_WITH_A_SLASH = """
    SELECT home FROM games WHERE home LIKE '%/%' UNION SELECT away FROM games WHERE away LIKE '%/%'
"""


def teams_with_a_slash(library: Library, filters: Filters) -> frozenset[str]:
    def load() -> frozenset[str]:
        with library.open() as db:
            return frozenset(team for (team,) in db.execute(_WITH_A_SLASH))

    return library.cached(filters, "teams with a slash", load, steps=())


def split_teams(cell: str, with_a_slash: Collection[str]) -> list[str]:
    """The teams in a cell. The longest known name wins, so `Owls/Hares/Lynx` may be two teams."""
    parts = cell.split("/")
    teams = []
    while parts:
        lengths = range(len(parts), 1, -1)
        length = next((length for length in lengths if "/".join(parts[:length]) in with_a_slash), 1)
        teams.append("/".join(parts[:length]))
        del parts[:length]
    return teams
