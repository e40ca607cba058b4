"""The attempts that goalies faced within the filters, from which all their figures are summed."""

import pandas as pd

from hockeytui.analysis.shots.chances import required_xg
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.season_view import SeasonView
from models.season.saves import attempts_faced


def faced_in(view: SeasonView, filters: Filters) -> pd.DataFrame:
    """See `attempts_faced`. The scope is read from the goalie's side."""
    every = view.remember("attempts faced", lambda: _with_ids(view))
    return every[filters.scope.events(view.season, opponent=True)[every.index]]


def _with_ids(view: SeasonView) -> pd.DataFrame:
    faced = attempts_faced(view.season, required_xg(view))
    return faced.join(view.players["player_id"], on="player").assign(season=view.entry.key.season)


def all_faced(library: Library, filters: Filters) -> pd.DataFrame:
    """In all the chosen seasons."""
    return pd.concat([faced_in(view, filters) for view in library.views(filters)], ignore_index=True)
