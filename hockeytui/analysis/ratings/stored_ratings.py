"""Adjusted ratings, chemistry and forecasts, as columns of the players and pairs tables.

They describe the whole season, whatever strength, dates or model a table is filtered to.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from hockeytui.core.columns import Columns, pick
from hockeytui.core.errors import NotFitted, QueryError
from hockeytui.core.filters import Filters, flag_of
from hockeytui.core.measures import whole_numbers
from hockeytui.core.season_view import SeasonView
from models.ratings.forecast import group_figures
from models.ratings.game_chance import GameModel
from models.ratings.groups import Groups
from models.ratings.rates import EXPOSURE
from models.ratings.result import Ratings, verdicts

STEP = "ratings"
_BOUNDS = ("", "_low", "_high")
PLAYER_COLUMNS = [f"rating_{part}{bound}" for part in ("offence", "defence", "net") for bound in _BOUNDS]
_OTHER_PARTS = ("pp", "pk", "penalties", "drawn", "taken", "finishing")
OTHER_RATING_COLUMNS = [f"rating_{part}{bound}" for part in _OTHER_PARTS for bound in _BOUNDS]
GOALIE_COLUMNS = [f"rating_goalie{bound}" for bound in _BOUNDS]
TOTAL_VALUE_COLUMNS = [f"value_{unit}{bound}" for unit in ("goals", "wins") for bound in _BOUNDS]
VALUE_PARTS = [f"value_{part}" for part in EXPOSURE if part != "goalie"]
VALUE_COLUMNS = TOTAL_VALUE_COLUMNS + VALUE_PARTS
CHEMISTRY_COLUMNS = ["chemistry", "chemistry_low", "chemistry_high", "chemistry_verdict"]
FORECAST_COLUMNS = [
    "projected_net_per60", "projected_low", "projected_high", "neutral_net_per60", "neutral_low",
    "neutral_high", "teammate_quality", "opponent_quality",
]  # fmt: skip
PAIR_COLUMNS = CHEMISTRY_COLUMNS + FORECAST_COLUMNS


def player_columns(view: SeasonView, columns: Sequence[str] = PLAYER_COLUMNS) -> pd.DataFrame:
    """A row for each row of `view.players`; unknown where it has not been fitted."""
    stored = view.frame(STEP, "rating_players")
    return (pd.DataFrame(index=view.players.index) if stored is None else stored).reindex(
        columns=list(columns)
    )


def whole_player(view: SeasonView) -> pd.DataFrame:
    """A row for each row of `view.players`: age, shoots, the OTHER_RATING_COLUMNS and the VALUE_COLUMNS."""
    age = whole_numbers(player_columns(view, ["age"])["age"].to_numpy())
    who = pd.DataFrame({"age": age, "shoots": view.season.players["shoots"]})
    return pd.concat([who, player_columns(view, OTHER_RATING_COLUMNS + VALUE_COLUMNS)], axis=1)


def whole_season_notices(filters: Filters) -> list[str]:
    """A sentence, where dates are chosen that the ratings do not follow."""
    given = [flag_of(name) for name in ("start", "end", "last") if getattr(filters, name)]
    if not given:
        return []
    games = f"all games until {filters.as_of}" if filters.as_of else "the whole season"
    advice = "" if filters.as_of else " Use --as-of DATE for them as they stood on a date."
    flags = " and ".join(given)
    return [f"Ratings, values, forecasts and line-ups ignore {flags}, and rest on {games}.{advice}"]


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


def stored_frame(view: SeasonView, name: str) -> pd.DataFrame:
    frame = view.frame(STEP, name)
    if frame is None:
        raise NotFitted(STEP, str(view.entry.key))
    return frame


def game_model_of(view: SeasonView) -> "GameModel":
    """Gives the chance of any game to come, from two line-ups."""
    return view.remember("game model", lambda: GameModel.from_frames(lambda name: stored_frame(view, name)))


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
    return pd.DataFrame(name_columns(view, members), copy=False)


def name_columns(view: SeasonView, members: np.ndarray, names: str = "label") -> Columns:
    """`named` as plain columns. `names` is the column of `view.players` that names them."""
    ids, labels = (view.players[name].array for name in ("player_id", names))
    columns = {}
    for number, rows in enumerate(members.T, 1):
        columns[f"player{number}_id"] = ids.take(rows, allow_fill=True, fill_value="")
        columns[f"player{number}"] = labels.take(rows, allow_fill=True, fill_value="")
    return columns


def forecasts(view: SeasonView, groups: Groups) -> Columns:
    """The pairs' columns of chemistry and forecasts, for any groups."""
    if STEP not in view.fits:
        return _no_forecasts(groups)
    return pick(group_figures(ratings_of(view), view.on_ice, groups), PAIR_COLUMNS)


def _no_forecasts(groups: Groups) -> Columns:
    return {name: np.full(len(groups.members), np.nan) for name in PAIR_COLUMNS}
