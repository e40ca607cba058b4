"""The demo: seeded simulations of two leagues, whose teams and players are fictional."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from store.db.catalogue import SeasonEntry

SIMULATED = "Simulated"  # the league's name, which every screen and export shows
WITH_PASSES = "Simulated with passes"
NOTICE = "Simulated league: its teams, players and games are fictional."


def is_simulated(league: str) -> bool:
    return league in (SIMULATED, WITH_PASSES)


def missing_leagues(seasons: Iterable[SeasonEntry]) -> list[str]:
    """Those of the demo's two leagues whose season is not whole among these."""
    from hockeytui.demo.league import PASSING_SPEC, LeagueSpec

    with_rules = [entry for entry in seasons if entry.rules.divisions or entry.key.league == WITH_PASSES]
    stored = {(entry.key.league, entry.games_complete) for entry in with_rules}
    specs = {SIMULATED: LeagueSpec(), WITH_PASSES: PASSING_SPEC}
    return [league for league, spec in specs.items() if (league, spec.games) not in stored]


def is_installed(seasons: Iterable[SeasonEntry]) -> bool:
    return not missing_leagues(seasons)
