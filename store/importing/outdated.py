"""What an earlier release stored under rules that have since been corrected. It loads no reader."""

from sqlite_utils import Database

from store.labels import SeasonKey
from store.versions import ASSEMBLY_VERSION, READERS_VERSION, SHORTFALLS, Shortfall


def has_old_games(db: Database) -> bool:
    return bool(db.execute("SELECT 1 FROM seasons WHERE version < ?", [ASSEMBLY_VERSION]).fetchone())


def files_to_import_again(db: Database) -> list[str]:
    """A sentence for each season and format whose records lack what today's readers keep."""
    rows = db.execute(
        """SELECT league, s.season, playoffs, source, r.version, count(*), min(game_id)
           FROM records r JOIN games g ON g.id = r.game JOIN seasons s ON s.id = g.season
           WHERE r.version < ? AND size > 0 GROUP BY s.id, source, r.version
           ORDER BY s.season, league, source""",
        [READERS_VERSION],
    )
    sentences = []
    for league, season, playoffs, source, version, games, first in rows:
        shortfall = SHORTFALLS.get(source, Shortfall("", {}))
        if lacking := [what for mended_in, what in shortfall.lacking.items() if version < mended_in]:
            which = f"game {first}" if games == 1 else f"{games:,} games, from {first} on,"
            sentences.append(
                f"{SeasonKey(league, season, bool(playoffs))}: import the {shortfall.files} files of {which} "
                f"again. As an earlier hockeytui read them, they lack {'; and '.join(lacking)}."
            )
    return sentences
