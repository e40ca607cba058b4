"""Brings the games that an earlier release stored up to the present rules, with no new import."""

from functools import partial
from pathlib import Path

from sqlite_utils import Database

from store.db.preferences import WatchList, change_watch_list
from store.files.tables.person_names import name_key
from store.importing.game_writer import assemble_again
from store.importing.garbage import rare_garbage_collection
from store.importing.importer import import_paths
from store.importing.outdated import has_old_games
from store.importing.stored_records import GameKey, stored_spellings
from store.importing.workers import worker_map
from store.labels import SeasonKey
from store.progress import Progress
from store.versions import ASSEMBLY_VERSION, READERS_VERSION

_GAMES_WORTH_A_POOL = 100
_GAMES = "SELECT DISTINCT league, s.season, playoffs, game_id FROM games g JOIN seasons s ON s.id = g.season"


def upgrade_games(db: Database, downloads: Path, progress: Progress) -> int:
    """Returns how many games were old. It can be stopped at any point, and run again."""
    if not has_old_games(db):
        return 0
    old_games = f"{_GAMES} WHERE g.version < {ASSEMBLY_VERSION}"
    count = len(_games(db, old_games))
    if downloads.is_dir():
        old_records = f"{_GAMES} JOIN records r ON r.game = g.id WHERE r.version < {READERS_VERSION}"
        # Only these: the folder may also hold games that the user has removed.
        import_paths(db, [downloads], progress=progress, only=set(_games(db, old_records)))
    change_watch_list(db, partial(_respelled, db))
    games = _games(db, old_games)
    with rare_garbage_collection(), worker_map(len(games) > _GAMES_WORTH_A_POOL) as mapper:
        assemble_again(db, games, mapper, partial(progress, "Applying corrections to stored games"))
    return count


def _respelled(db: Database, watched: WatchList) -> WatchList:
    """Assembly merges the spellings of a name, and in a club's games the name is the id."""
    spellings = {league: stored_spellings(db, league) for league in {item[0] for item in watched}}
    return [
        [league, *sorted(spellings[league].get(name_key(player), player) for player in players)]
        for league, *players in watched
    ]


def _games(db: Database, query: str) -> list[GameKey]:
    return sorted(
        GameKey(SeasonKey(league, season, bool(playoffs)), game_id)
        for league, season, playoffs, game_id in db.execute(query)
    )
