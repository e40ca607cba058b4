"""Each game's forecast as it stood before the game, made by walking through the season."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np
import pandas as pd

from models.ratings.estimate import Estimates
from models.ratings.fingerprints import game_fingerprints
from models.ratings.game_chance import GameModel
from models.ratings.observed import Observed
from models.ratings.rates import UncertainRates, rates_in_goals
from models.ratings.usage import GOALIES, groups_with_goalies
from models.season import Season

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
    group = _first_listed_groups(season)
    rows = observed.player_games
    side = 2 * rows["game"].to_numpy() + rows["home"].to_numpy()
    starter_known = np.bincount(side, rows["starts"])[side] > 0
    plays = (group[rows["player"]] != GOALIES) | (rows["starts"].to_numpy() > 0) | ~starter_known
    side = side[plays]
    player = rows["player"].to_numpy()[plays]
    fingerprints = game_fingerprints(observed, group)
    unchanged = 0 if last_walk is None else _common_start(last_walk["fingerprint"].to_numpy(), fingerprints)
    starts = refits(season.games["date"].to_numpy())
    resumed = max(start for start in starts if start <= unchanged)
    evidence = observed.evidence(0, resumed)
    blocks = [last_walk.iloc[:resumed]] if last_walk is not None and resumed else []
    for start, stop in pairwise(starts[starts.index(resumed) :]):
        stage("Walking through the season", start, len(season.games))
        model = _game_model(Estimates(observed, start, evidence, group, learn_spreads=False))
        chosen = (2 * start <= side) & (side < 2 * stop)
        teams = season.game_teams[start:stop].ravel().tolist()
        strengths = model.strengths(side[chosen] - 2 * start, player[chosen], teams).sum(axis=1)
        away, home = strengths.to_numpy().reshape(-1, 2).T
        tired = observed.schedule.iloc[start:stop][["away_tired", "home_tired"]]
        margin = model.home_margin(away, home, tired["away_tired"], tired["home_tired"])
        blocks.append(
            tired.assign(
                home_win_probability=model.win_probability(margin),
                home_margin=margin,
                # Before any game there is no average team to measure them against.
                away_strength=away if start else np.nan,
                home_strength=home if start else np.nan,
                fingerprint=fingerprints[start:stop],
            )
        )
        if stop < len(season.games):
            evidence = {name: evidence[name] + more for name, more in observed.evidence(start, stop).items()}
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


def _game_model(estimates: Estimates) -> GameModel:
    """Without the variances and the pace, which take long and change no chance."""
    parts = {name: UncertainRates(part.effect) for name, part in estimates.individual.items()}
    parts |= {
        name: UncertainRates(estimates.regression(name).effect)
        for name in ("volume", "conversion", "pp", "pk")
    }
    return GameModel.of(estimates, rates_in_goals(parts | {"pace": UncertainRates(0.0)}, estimates.league))


def _first_listed_groups(season: Season) -> np.ndarray:
    """(P,) by each player's first game, since his position in `season.players` depends on later ones."""
    first = season.appearances.sort_values("game", kind="stable").drop_duplicates("player")
    positions = first.set_index("player")["position"].astype("str").reindex(season.players.index)
    return groups_with_goalies(positions)
