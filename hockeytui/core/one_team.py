"""Figures for one team alone, without what its traded players did elsewhere."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import pandas as pd

from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.names import resolve_team
from hockeytui.core.selection import chosen_rows, everyone_in
from models.season.scope import Scope


@dataclass(frozen=True)
class _OwnGames(Filters):
    """Here `team` changes the figures, where it otherwise only chooses rows."""

    @property
    def scope(self) -> Scope:
        return replace(super().scope, team=self.team)


def own_games(library: Library, filters: Filters, team: str) -> Filters:
    """Filters under which any query counts only this team's side of its games. `team` is as typed."""
    teams = library.teams(library.entries(filters))
    return replace(_OwnGames(**vars(filters)), team=resolve_team(team, teams))


def with_team_figures(
    library: Library, filters: Filters, query: Callable[[Library, Filters], pd.DataFrame]
) -> pd.DataFrame:
    """The query's rows for the league. Those of `filters.team` count only their games for that team."""
    everyone = query(library, filters)
    if not filters.team or everyone.empty:
        return everyone
    for_team = own_games(library, filters, filters.team)
    own = query(library, for_team).assign(team=for_team.team)
    if "rank" in own:  # a place in the league, which one team's rows cannot tell
        own["rank"] = own["player_id"].map(everyone.set_index("player_id")["rank"])
    on_team = chosen_rows(everyone_in(library, filters), everyone, Filters(team=for_team.team))
    return pd.concat([own, everyone[~on_team]], ignore_index=True)
