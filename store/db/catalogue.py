"""The seasons in a database and what their games hold."""

import hashlib
import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from sqlite_utils import Database

from store.db.connection import writing
from store.db.fixtures import remove_fixtures
from store.db.stated_rules import load_rules
from store.labels import SeasonKey, season_start_year
from store.league_rules import Rules

# The order of the counts in `seasons.tally`.
_TALLY = (
    "games",
    "games_with_plays",
    "games_with_ice_time",
    "games_estimated",
    "games_complete",
    "manpower_agreement",
)


@dataclass(frozen=True)
class SeasonEntry:
    id: int
    key: SeasonKey
    revision: str  # changes whenever the data that a fit would see changes
    settings: dict[str, Any]  # those of its latest fits
    games: int  # including the skipped ones
    games_with_plays: int
    games_with_ice_time: int
    games_estimated: int
    games_complete: int
    manpower_agreement: float | None  # % of plays at which the shifts give the reported manpower
    people: str = ""  # changes with the birth dates and hands that came apart from its games
    began: str = ""  # the first day of its label's games, playoffs included; without dates, the label's year
    ended: str = ""  # the last, likewise
    rules: Rules = field(default_factory=Rules)
    as_of: str | None = None  # the last day that counts, where the season is asked for as it once stood
    trial: bool = False  # its `settings` are those of one question, and not its own

    @property
    def is_hypothetical(self) -> bool:
        """So that its fits are not stored."""
        return bool(self.as_of or self.trial)

    @property
    def has_line_ups(self) -> bool:
        """Whether most of its games say who was on the ice."""
        return 2 * self.games_with_ice_time >= self.games_with_plays > 0

    @property
    def year(self) -> int:
        """That in which it began, by its label or else by its games. 0 if neither says."""
        return next((int(text[:4]) for text in (self.key.season, self.began) if text[:4].isdecimal()), 0)

    def precedes(self, other: "SeasonEntry") -> bool:
        """Whether it was over before the other began."""
        if season_start_year(self.key.season) and season_start_year(other.key.season):
            return self.year < other.year  # whatever a mistyped date says
        return bool(self.ended) and self.ended < other.began


def list_seasons(db: Database) -> list[SeasonEntry]:
    """Oldest first, by the dates of their games. Playoffs follow their regular season."""
    rows = db.execute(
        """SELECT id, league, season, playoffs, revision, settings, tally, people, began, ended FROM seasons
           LEFT JOIN (SELECT league, s.season, min(date) AS began, max(date) AS ended
                      FROM seasons s JOIN games g ON g.season = s.id WHERE date != '' GROUP BY 1, 2)
           USING (league, season)"""
    )
    entries = [
        SeasonEntry(
            row_id,
            SeasonKey(league, label, bool(playoffs)),
            revision,
            json.loads(settings),
            **dict(zip(_TALLY, json.loads(tally), strict=True)),
            people=people,
            rules=load_rules(db, SeasonKey(league, label, bool(playoffs))),
            began=began or _year_in(label),
            ended=ended or _year_in(label),
        )
        for row_id, league, label, playoffs, revision, settings, tally, people, began, ended in rows
    ]
    return sorted(entries, key=_place_in_time)


def _year_in(label: str) -> str:
    year = re.search(r"(19|20)\d\d", label)
    return year[0] if year else ""


def _place_in_time(entry: SeasonEntry) -> tuple[object, ...]:
    return entry.year, entry.began, entry.key.season, entry.key.league, entry.key.playoffs


def database_stamp(db: Database) -> tuple[Any, ...]:
    """Changes with every new game, fit, schedule and league's file, and with every removed season."""
    query = """SELECT (SELECT max(id) FROM fits), (SELECT max(id) FROM fixtures),
        (SELECT max(id) FROM stated_rules), group_concat(id || revision || tally || people) FROM seasons"""
    return tuple(db.execute(query).fetchone())


def list_games(db: Database, season_id: int) -> list[dict[str, Any]]:
    """Every game of a season, skipped ones too, as rows of the `games` table."""
    rows = db.query("SELECT * FROM games WHERE season = ? ORDER BY length(game_id), game_id", [season_id])
    return [row | {"repairs": json.loads(row["repairs"])} for row in rows]


def list_teams(db: Database, season_ids: Iterable[int]) -> list[str]:
    query = "SELECT DISTINCT home, away FROM games WHERE season = ?"
    teams = {team for season in season_ids for game in db.execute(query, [season]) for team in game if team}
    return sorted(teams)


def ensure_season(db: Database, key: SeasonKey) -> int:
    """The season's id. Call it inside a write transaction."""
    found = db.execute("SELECT id FROM seasons WHERE (league, season, playoffs) = (?, ?, ?)", key).fetchone()
    insert = "INSERT INTO seasons (league, season, playoffs) VALUES (?, ?, ?)"
    return int(found[0] if found else db.execute(insert, key).lastrowid or 0)


def tally_of(db: Database, season_id: int, until: str | None = None) -> dict[str, Any]:
    """The counts of a `SeasonEntry`, over all its games or over those `until` a date."""
    counts = db.execute(
        """SELECT count(*), sum(events > 0), sum(toi_source != ''), sum(toi_source = 'estimated'),
                  sum(status = 'complete'), 100.0 * sum(manpower_agreed) / sum(manpower_checked)
           FROM games WHERE season = :id AND (:until IS NULL OR date BETWEEN '0' AND :until)""",
        {"id": season_id, "until": until},
    ).fetchone()
    return dict(zip(_TALLY, counts, strict=True))


def update_season(db: Database, season_id: int) -> None:
    """Count its games again, and digest them: the same games give the same revision however they arrived."""
    rows = db.execute(
        "SELECT digest FROM games WHERE season = ? AND events > 0 ORDER BY game_id", [season_id]
    )
    revision = hashlib.sha256("".join(digest for (digest,) in rows).encode()).hexdigest()[:16]
    tally = list(tally_of(db, season_id).values())
    db.execute(
        """UPDATE seasons SET revision = :revision, tally = :tally,
               version = coalesce((SELECT min(version) FROM games WHERE season = :id), 0)
           WHERE id = :id""",
        {"revision": revision, "tally": json.dumps(tally), "id": season_id},
    )
    if not tally[0]:
        db.execute("DELETE FROM seasons WHERE id = ?", [season_id])


def has_game(db: Database, season_id: int, game_id: str) -> bool:
    return bool(
        db.execute("SELECT 1 FROM games WHERE (season, game_id) = (?, ?)", [season_id, game_id]).fetchone()
    )


def remove_game(db: Database, season_id: int, game_id: str) -> None:
    """The season's fits go stale. With its last game, the season goes too."""
    with writing(db):
        db.execute("DELETE FROM games WHERE (season, game_id) = (?, ?)", [season_id, game_id])
        update_season(db, season_id)


def remove_season(db: Database, season_id: int) -> None:
    """Delete a season with its games, fits and schedule."""
    with writing(db):
        for key in db.execute(
            "SELECT league, season, playoffs FROM seasons WHERE id = ?", [season_id]
        ).fetchall():
            remove_fixtures(db, key)
        db.execute("DELETE FROM seasons WHERE id = ?", [season_id])
