"""Adjusted ratings, chemistry and forecasts, as columns of the players and pairs tables."""

import pandas as pd

from hockeytui.queries.view import SeasonView


def player_columns(view: SeasonView) -> pd.DataFrame:
    """A row for each row of `view.players`. Pooled seasons show the latest season's."""
    return pd.DataFrame(index=view.players.index)


def pair_columns(view: SeasonView) -> pd.DataFrame:
    """A row for each row of `view.pairs`. Pooled seasons show the latest season's."""
    return pd.DataFrame(index=view.pairs.index)
