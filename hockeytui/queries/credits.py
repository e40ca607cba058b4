"""Credit for what direct impact misses, as columns of the players table."""

import pandas as pd

from hockeytui.filters import Filters
from hockeytui.queries.view import SeasonView
from models.scope import Scope


def player_credits(view: SeasonView, scope: Scope) -> pd.DataFrame:
    """A row for each row of `view.players`. Every column adds up over seasons."""
    return pd.DataFrame(index=view.players.index)


def with_salaries(players: pd.DataFrame, filters: Filters) -> pd.DataFrame:
    """The players table, with salary columns if `filters.salaries` names a file."""
    return players
