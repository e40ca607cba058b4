"""Who dressed in a season, read without loading its plays."""

from typing import NamedTuple

from sqlite_utils import Database


class ListedPlayer(NamedTuple):
    """A player as his latest game lists him."""

    player_id: str
    name: str
    position: str
    team: str


def list_dressed(db: Database, season_id: int, until: str | None = None) -> list[ListedPlayer]:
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
        ListedPlayer(player_id, name or f"Player {player_id}", position, team)
        for player_id, name, position, team, _ in rows
    ]


def count_gaps(db: Database, season_id: int, player_id: str, first: str, last: str) -> tuple[int, int]:
    """Between two days: the games of a player's teams without plays, and the player's without ice time."""
    query = """
        WITH chosen AS (
            SELECT * FROM games WHERE season = :season AND coalesce(date, '') BETWEEN :first AND :last),
        own AS (
            SELECT iif(a.home, g.home, g.away) AS team, toi_source, date
            FROM games g JOIN appearances a ON a.game = g.id WHERE season = :season AND player_id = :player),
        stays AS (SELECT team, min(date) AS came, max(date) AS went FROM own GROUP BY team)
        SELECT (SELECT count(DISTINCT id) FROM chosen JOIN stays ON team IN (home, away)
                WHERE events = 0 AND (date BETWEEN came AND went OR (SELECT count(*) FROM stays) = 1)),
               (SELECT count(*) FROM own
                WHERE toi_source = '' AND coalesce(date, '') BETWEEN :first AND :last)
    """
    values = {"season": season_id, "player": player_id, "first": first, "last": last}
    without_plays, without_ice_time = db.execute(query, values).fetchone()
    return without_plays, without_ice_time


def without_birth_dates(db: Database, league: str, season: str) -> set[str]:
    """The ids of those who dressed in it, or in its playoffs, and whose age no source has given."""
    query = """SELECT player_id FROM v_rosters WHERE league = ? AND season = ?
               GROUP BY player_id HAVING max(birth_date) IS NULL"""
    return {player for (player,) in db.execute(query, [league, season])}
