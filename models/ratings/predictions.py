"""Each game's forecast as it stood before the game, made by walking through the season."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from models.ratings.calibration import calibrate
from models.ratings.fingerprints import game_fingerprints
from models.ratings.observed import Observed
from models.ratings.walk import first_listed_groups, track_record, walk

_MOST_GAMES_A_FIT = 30
_GROWTH = 0.2  # early in a season, the ratings are fitted again once there are this many more games


def predict_games(
    observed: Observed,
    stage: Callable[[str, int, int], None] = lambda *_: None,
    last_walk: pd.DataFrame | None = None,
) -> pd.DataFrame:
    """A row for each game: home_win_probability, home_margin, each side's strength, and who was tired.

    Of the game itself only the date, who dressed and who started in goal are used. So an earlier result,
    `last_walk`, stands until the first game whose column `fingerprint` differs.
    """
    season = observed.on_ice.season
    fingerprints = game_fingerprints(observed, first_listed_groups(season))
    unchanged = 0 if last_walk is None else _common_start(last_walk["fingerprint"].to_numpy(), fingerprints)
    starts = refits(season.games["date"].to_numpy())
    resumed = max(start for start in starts if start <= unchanged)
    blocks = [last_walk.iloc[:resumed]] if last_walk is not None and resumed else []
    record = track_record(observed)
    for games, raw, side, player, teams in walk(observed, starts[starts.index(resumed) :]):
        stage("Walking through the season", games.start, len(season.games))
        model = raw.calibrated(calibrate(record.iloc[: games.start], observed.memory.league))
        away, home = model.strengths(side, player, teams).sum(axis=1).to_numpy().reshape(-1, 2).T
        tired = observed.schedule.iloc[games][["away_tired", "home_tired"]]
        margin = model.edges.home_margin(away, home, tired["away_tired"], tired["home_tired"])
        blocks.append(
            tired.assign(
                home_win_probability=model.edges.win_probability(margin),
                home_margin=margin,
                away_strength=away,
                home_strength=home,
                fingerprint=fingerprints[games],
            )
        )
    return pd.concat(blocks)


def _common_start(first: np.ndarray, second: np.ndarray) -> int:
    """How many entries are the same, counted from the first."""
    length = min(len(first), len(second))
    return int(np.logical_and.accumulate(first[:length] == second[:length]).sum())


def refits(dates: np.ndarray) -> list[int]:
    """The games, from 0 up to all G, before which the ratings are fitted. Each is the first of its day."""
    first_of_day = np.flatnonzero((dates[1:] != dates[:-1]) | (dates[1:] == "")) + 1
    chosen = [0]
    for game in first_of_day.tolist():
        if game - chosen[-1] >= min(_GROWTH * chosen[-1], _MOST_GAMES_A_FIT):
            chosen.append(game)
    return [*chosen, len(dates)]
