"""A traded player's teams share one cell, as in `NYI/MTL`. A team's own name may hold a slash too."""

from collections.abc import Collection


def split_teams(cell: str, known: Collection[str]) -> list[str]:
    """The teams in a cell. The longest known name wins, so `Owls/Hares/Lynx` may be two teams."""
    parts = cell.split("/")
    teams = []
    while parts:
        lengths = range(len(parts), 1, -1)
        length = next((length for length in lengths if "/".join(parts[:length]) in known), 1)
        teams.append("/".join(parts[:length]))
        del parts[:length]
    return teams
