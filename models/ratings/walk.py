"""A walk through a season, which meets each game with the ratings of earlier games alone."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd

from models.ratings.estimate import Estimates
from models.ratings.game_chance import GameModel
from models.ratings.observed import Observed
from models.ratings.rates import UncertainRates, rates_in_goals
from models.ratings.usage import GOALIES, groups_with_goalies
from models.season import Season

_GAMES_A_CHECK = 300  # a calibration needs forecasts that are honest, and gains little from fresh ones
_FIRST_CHECK = 75  # games, so that a small league learns too
_GAMES_FOR_AN_AVERAGE = 30  # by then every team has played


class Leg(NamedTuple):
    """Some games in a row, and the model of those before them."""

    games: slice
    model: GameModel
    side: np.ndarray  # (n,) as `GameModel.strengths` takes them: each game's visitor, and then its home team
    player: np.ndarray  # (n,)
    teams: list[str]


def walk(observed: Observed, starts: list[int]) -> Iterator[Leg]:
    """From each of the games numbered `starts` to the next. The models are not calibrated."""
    season = observed.on_ice.season
    group = first_listed_groups(season)
    rows = observed.player_games
    side = 2 * rows["game"].to_numpy() + rows["home"].to_numpy()
    starter_known = np.bincount(side, rows["starts"])[side] > 0
    plays = (group[rows["player"]] != GOALIES) | (rows["starts"].to_numpy() > 0) | ~starter_known
    side = side[plays]
    player = rows["player"].to_numpy()[plays]
    evidence = observed.evidence(0, starts[0])
    for start, stop in pairwise(starts):
        model = _game_model(Estimates(observed, start, evidence, group, learn_spreads=False), start)
        chosen = (2 * start <= side) & (side < 2 * stop)
        teams = season.game_teams[start:stop].ravel().tolist()
        yield Leg(slice(start, stop), model, side[chosen] - 2 * start, player[chosen], teams)
        if stop < starts[-1]:
            evidence = {name: evidence[name] + more for name, more in observed.evidence(start, stop).items()}


def track_record(observed: Observed) -> pd.DataFrame:
    """The schedule, with each game's `players` and `form` as `calibration.calibrate` takes them."""
    n_games = len(observed.schedule)
    terms = np.zeros((2 * n_games, 2))
    checks = [0, _FIRST_CHECK, *range(_GAMES_A_CHECK, n_games, _GAMES_A_CHECK)]
    starts = [*(check for check in checks if check < n_games), n_games]
    for games, model, side, player, teams in walk(observed, starts):
        players = model.sums(side, player, teams).sum(axis=1)
        terms[2 * games.start : 2 * games.stop] = np.column_stack([players, model.form(teams)])
    players, form = (terms[1::2] - terms[::2]).T
    return observed.schedule.assign(players=players, form=form)


def first_listed_groups(season: Season) -> np.ndarray:
    """(P,) by each player's first game, since his position in `season.players` depends on later ones."""
    first = season.appearances.sort_values("game", kind="stable").drop_duplicates("player")
    positions = first.set_index("player")["position"].astype("str").reindex(season.players.index)
    return groups_with_goalies(positions)


def _game_model(estimates: Estimates, played: int) -> GameModel:
    """Without the variances, which take long and change no chance.

    Until every team has played, the average player is partly last season's.
    """
    memory = estimates.observed.memory
    remembered = max(1 - played / _GAMES_FOR_AN_AVERAGE, 0)
    regressions = {name: estimates.regression(name) for name in estimates.observed.regressions}
    parts = {}
    for name, part in (regressions | estimates.individual).items():
        shift = remembered * (part.levels - memory.by_group(f"{name}_level"))
        parts[name] = UncertainRates(part.effect + shift[estimates.roster.group])
    return GameModel.of(estimates, rates_in_goals(parts, estimates.league))
