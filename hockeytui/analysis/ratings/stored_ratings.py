"""Adjusted ratings, chemistry and forecasts, as columns of the players and pairs tables.

They describe the whole season at 5v5, whatever strength, dates or model a table is filtered to.
"""

import numpy as np
import pandas as pd

from hockeytui.core.errors import NotFitted, QueryError
from hockeytui.core.season_view import SeasonView
from models.ratings.result import Ratings, verdicts

STEP = "ratings"
PLAYER_COLUMNS = [
    f"rating_{part}{bound}" for part in ("offence", "defence", "net") for bound in ("", "_low", "_high")
]
CHEMISTRY_COLUMNS = ["chemistry", "chemistry_low", "chemistry_high", "chemistry_verdict"]
FORECAST_COLUMNS = [
    "projected_net_per60", "projected_low", "projected_high", "neutral_net_per60", "neutral_low",
    "neutral_high", "teammate_quality", "opponent_quality",
]  # fmt: skip
PAIR_COLUMNS = CHEMISTRY_COLUMNS + FORECAST_COLUMNS


def player_columns(view: SeasonView) -> pd.DataFrame:
    """A row for each row of `view.players`. Pooled seasons show the latest season's."""
    stored = view.frame(STEP, "rating_players")
    if stored is None:
        return pd.DataFrame(np.nan, view.players.index, PLAYER_COLUMNS)
    return stored[PLAYER_COLUMNS]


def pair_columns(view: SeasonView) -> pd.DataFrame:
    """A row for each row of `view.pairs`. Pooled seasons show the latest season's."""
    stored = view.frame(STEP, "rating_pairs")
    if stored is None:
        unknown = np.full(len(view.pairs), np.nan)
        blank = pd.DataFrame(np.nan, view.pairs.index, PAIR_COLUMNS)
        return blank.assign(chemistry_verdict=verdicts(unknown, unknown))
    return stored[PAIR_COLUMNS]


def ratings_of(view: SeasonView) -> Ratings:
    if STEP not in view.fits:
        raise NotFitted(STEP, str(view.entry.key))
    return view.remember(
        STEP, lambda: Ratings.from_frames(lambda name: view.frame(STEP, name), view.fits[STEP].summary)
    )


def skater_rows(view: SeasonView, *player_ids: str) -> list[int]:
    """The row numbers of different skaters of the season."""
    rows = []
    for player_id in player_ids:
        row = view.player_row(player_id)
        if row is None:
            raise QueryError(f"No player of {view.entry.key} has the id {player_id!r}.")
        if view.players["position"][row] == "G":
            raise QueryError(f"{view.players['label'][row]} is a goalie. Only skaters are rated.")
        if row in rows:
            raise QueryError(f"{view.players['label'][row]} is named twice.")
        rows.append(row)
    return rows


def named(view: SeasonView, members: np.ndarray) -> pd.DataFrame:
    """playerN_id and playerN for groups (n, size) of row numbers; empty text for -1."""
    ids, labels = (np.append(view.players[name].to_numpy(object), "") for name in ("player_id", "label"))
    columns: dict[str, np.ndarray] = {}
    for number, rows in enumerate(members.T, 1):
        columns |= {f"player{number}_id": ids[rows], f"player{number}": labels[rows]}
    return pd.DataFrame(columns, dtype="str")
