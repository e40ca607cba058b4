"""What an import did, in sentences, for the command line and the app alike."""

from itertools import groupby

from hockeytui.text import counted, first_few
from store.importer import ImportReport

_LISTED = 20
# A shift chart may arrive before its plays; it has been read and kept all the same.
_WAITING = "no plays"


def import_warnings(report: ImportReport) -> list[str]:
    skipped = [
        f"skipped game {game.game_id}: {game.reason}" for game in report.games if game.status == "skipped"
    ]
    return [
        *first_few(
            [f"ignored {name}: {reason}" for name, reason in report.ignored], _LISTED, "files ignored"
        ),
        *(f"could not read {name}: {cause}" for name, cause in report.failed),
        *first_few(skipped, _LISTED, "games skipped; `hockeytui coverage` lists them all"),
    ]


def nothing_was_read(report: ImportReport) -> bool:
    return all(game.status == "skipped" and game.reason != _WAITING for game in report.games)


def import_totals(report: ImportReport) -> list[str]:
    lines = []
    for key, group in groupby(report.games, key=lambda game: game.key):
        games = list(group)
        parts = [f"{counted(len(games), 'game')}, {sum(game.changed for game in games):,} new or changed"]
        for status in ("partial", "skipped"):
            if number := sum(game.status == status for game in games):
                parts.append(f"{number:,} {status}")
        lines.append(f"{key}: {', '.join(parts)}.")
    return lines
