"""The demo: a seeded simulation of a league whose teams and players are fictional."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from store.db.catalogue import SeasonEntry

SIMULATED = "Simulated"  # the league's name, which every screen and export shows
NOTICE = "Simulated league: its teams, players and games are fictional."


def is_installed(seasons: Iterable[SeasonEntry]) -> bool:
    """Whether these seasons include the whole of the demo's."""
    from hockeytui.demo.league import LeagueSpec

    spec = LeagueSpec()
    games = spec.teams // 2 * spec.games_per_team
    return any(entry.key.league == SIMULATED and entry.games_complete == games for entry in seasons)
