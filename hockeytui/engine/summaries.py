"""What an import or a download did, in sentences, for the command line and the app alike."""

from __future__ import annotations

from itertools import groupby
from typing import TYPE_CHECKING

from hockeytui.core.text import counted, first_few
from store.importing.game_writer import Outcome
from store.importing.importer import ImportReport

if TYPE_CHECKING:
    from store.download.season import FetchReport

_LISTED = 20
_LISTED_IDS = 5
# A shift chart may arrive before its plays; it has been read and kept all the same.
_WAITING = "no plays"
_NO_SHIFTS = "no shifts"


def import_warnings(report: ImportReport) -> list[str]:
    skipped = [
        f"skipped game {game.game_id}: {game.reason}" for game in report.games if game.status == "skipped"
    ]
    partial = [f"game {game.game_id} is partial: {game.reason}" for game in report.games if _is_flawed(game)]
    return [
        *first_few([line for game in report.games for line in game.warnings], _LISTED, "files not used"),
        *first_few(report.notes, _LISTED, "notes"),
        *first_few(
            [f"ignored {name}: {reason}" for name, reason in report.ignored], _LISTED, "files ignored"
        ),
        *(f"could not read {name}: {cause}" for name, cause in report.failed),
        *first_few(skipped, _LISTED, "games skipped; `hockeytui coverage` lists them all"),
        *first_few(partial, _LISTED, "partial games; `hockeytui coverage` lists them all"),
    ]


def _is_flawed(game: Outcome) -> bool:
    """Many sources have no shifts at all, which the totals tell well enough."""
    return game.status == "partial" and game.reason != _NO_SHIFTS


def why_nothing_was_imported(report: ImportReport) -> str:
    """Empty if something was."""

    def was_read(game: Outcome) -> bool:
        if game.refused and not game.changed:
            return False
        return game.status != "skipped" or game.reason == _WAITING

    if any(report.facts) or any(map(was_read, report.games)):
        return ""
    if any(game.refused for game in report.games):
        return "Nothing was imported."
    return "No game could be read. docs/data.md lists the formats that hockeytui reads."


def with_first_warnings(cause: str, report: ImportReport) -> str:
    """For a reader who has not been shown the warnings, which name the files and their faults."""
    return "\n".join([cause, *import_warnings(report)[:_LISTED_IDS]])


def import_totals(report: ImportReport) -> list[str]:
    lines = []
    for key, group in groupby(report.games, key=lambda game: game.key):
        games = list(group)
        parts = [f"{counted(len(games), 'game')}, {sum(game.changed for game in games):,} new or changed"]
        for status in ("partial", "skipped"):
            if number := sum(game.status == status for game in games):
                parts.append(f"{number:,} {status}")
        lines.append(f"{key}: {', '.join(parts)}.")
        if replaced := [game.game_id for game in games if game.replaced]:
            which = ", ".join(first_few(replaced, _LISTED_IDS, "games"))
            lines.append(f"{key}: the stored version was replaced for {which}.")
    if report.custom_actions:
        actions = [f"{name} ({count:,})" for name, count in report.custom_actions.items()]
        lines.append(f"Actions of your own, which count as no goal, shot or penalty: {', '.join(actions)}.")
    lines += [
        f"Read the schedule of {key}: {counted(games, 'game')}." for key, games in report.facts.schedules
    ]
    lines += [f"Read the rules or divisions of {league}." for league in report.facts.rules]
    if report.facts.people:
        lines.append(f"Read birth dates and shooting hands for {counted(report.facts.people, 'player')}.")
    return lines


def fetch_warnings(report: FetchReport) -> list[str]:
    games = [f"game {game} was not downloaded: {cause}" for game, cause in report.failed]
    games += [f"game {game} is incomplete: {cause}" for game, cause in report.incomplete]
    ages = (
        f"the age of {counted(report.ageless, 'new player')} is unknown, as rosters omit the injured and the "
        "demoted. `hockeytui import` reads lists of birth dates, such as MoneyPuck's player lookup."
    )
    return [*first_few(games, _LISTED, "games"), *report.warnings, *([ages] if report.ageless else [])]
