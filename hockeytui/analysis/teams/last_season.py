"""A team that has not yet played this season is last season's team."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from hockeytui.analysis.common.earlier import earlier_seasons
from hockeytui.core.errors import QueryError
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.names import resolve_team, teams_meant
from store.db.catalogue import SeasonEntry, list_games


class SeasonOfTeams(NamedTuple):
    filters: Filters
    notes: list[str]  # for the top of the answer


def season_of_teams(library: Library, filters: Filters, typed: Sequence[str]) -> SeasonOfTeams:
    """The filters, moved to the season before if one of these teams has no game in theirs."""
    entry = library.entries(filters)[-1]
    before = earlier_seasons(entry, library.seasons())[-1:]
    teams = [_team(text, library.teams([entry]), library.teams(before)) for text in typed]
    idle = [team for team in teams if team not in _have_played(library, entry)]
    if not idle:
        return SeasonOfTeams(filters, [])
    until = f" by {entry.as_of}" if entry.as_of else ""
    cause = f"{' and '.join(idle)} {'has' if len(idle) == 1 else 'have'} no game of {entry.key}{until}"
    if not before or not _have_played(library, before[0]).issuperset(teams):
        raise QueryError(f"{cause}, and no earlier season that is stored can stand in.")
    whose = "the team as it" if len(teams) == 1 else "both teams as they"
    note = f"{cause}, so this is {whose} ended {before[0].key}, without any move since."
    return SeasonOfTeams(replace(filters, **before[0].key._asdict()), [note])


def _team(text: str, teams: list[str], earlier_teams: list[str]) -> str:
    return resolve_team(text, teams if teams_meant(text, teams) else sorted({*teams, *earlier_teams}))


def _have_played(library: Library, entry: SeasonEntry) -> set[str]:
    with library.open() as db:
        games = list_games(db, entry.id)
    played = [
        game for game in games if game["events"] and not (entry.as_of and (game["date"] or "") > entry.as_of)
    ]
    return {game[side] for game in played for side in ("away", "home")}
