"""Who dressed in a season, read without loading its plays."""

from typing import NamedTuple

from sqlite_utils import Database


class Dressed(NamedTuple):
    """A player as his latest game lists him."""

    player_id: str
    name: str
    position: str
    team: str


def list_dressed(db: Database, season_id: int, until: str | None = None) -> list[Dressed]:
    """In the games with plays, up to the date `until`. Whoever dressed most comes first."""
    # SQLite takes the other columns from the row that has the maximum.
    rows = db.execute(
        """SELECT player_id, name, coalesce(position, ''), iif(appearances.home, games.home, games.away),
                  max(printf('%d%s', name != '', date))
           FROM games JOIN appearances ON appearances.game = games.id
           WHERE season = :season AND events > 0 AND (:until IS NULL OR date BETWEEN '0' AND :until)
           GROUP BY player_id ORDER BY count(*) DESC""",
        {"season": season_id, "until": until},
    )
    return [
        Dressed(player_id, name or f"Player {player_id}", position, team)
        for player_id, name, position, team, _ in rows
    ]
