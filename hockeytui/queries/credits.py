"""Credit for what direct impact misses, as columns of the players table."""

import pandas as pd

from hockeytui.queries.salaries import with_salaries
from hockeytui.queries.view import SeasonView
from models.credits import credit_table
from models.scope import Scope

__all__ = ["player_credits", "with_salaries"]


def player_credits(view: SeasonView, scope: Scope) -> pd.DataFrame:
    """A row for each row of `view.players`. Every column adds up over seasons."""
    return credit_table(view.season, scope, view.xg, view.impact)
