"""What was known when a play was made, as inputs for the learned baselines. Arrays of shape (E,)."""

import numpy as np

from models.season import Season
from models.season.rink import GOAL_LINE


def distance_and_angle(x: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Feet to the attacked net, and signed degrees off its axis: beyond ±90 is behind the goal line."""
    return np.hypot(GOAL_LINE - x, y), np.degrees(np.arctan2(y, GOAL_LINE - x))


def previous_action(season: Season) -> np.ndarray:
    """The row of the action before each event in the same period; -1 for none."""
    game = season.events["game"].to_numpy()
    period = season.events["period"].to_numpy()
    latest = np.maximum.accumulate(np.where(season.is_action, np.arange(len(game)), -1))
    previous = np.append([-1], latest)[:-1]
    return np.where((game[previous] == game) & (period[previous] == period), previous, -1)


def at_an_empty_net(season: Season) -> np.ndarray:
    """Whether the other team has no goalie on the ice."""
    return ~np.where(season.actor_sign > 0, season.events["away_goalie"], season.events["home_goalie"])


def situation(season: Season, rows: np.ndarray) -> dict[str, np.ndarray]:
    """(N,) manpower, score and clock for the teams acting in `rows`. Unknown manpower is five a side."""
    events = season.events
    sign = season.actor_sign[rows]
    home = sign > 0

    def by_side(column: str) -> tuple[np.ndarray, np.ndarray]:
        hosts = events[f"home_{column}"].to_numpy()[rows]
        visitors = events[f"away_{column}"].to_numpy()[rows]
        return np.where(home, hosts, visitors), np.where(home, visitors, hosts)

    own, opposing = by_side("skaters")
    own = np.where(own < 0, 5, own)
    opposing = np.where(opposing < 0, 5, opposing)
    own_goalie, _ = by_side("goalie")
    return {
        "advantage": own - opposing,
        "opposing_skaters": opposing,
        "own_net_empty": ~own_goalie,
        "empty_net": at_an_empty_net(season)[rows],
        "lead": np.clip(events["home_lead"].to_numpy()[rows] * sign, -3, 3),
        "period": events["period"].to_numpy()[rows],
    }


def preceding_play(season: Season, rows: np.ndarray, before: np.ndarray) -> dict[str, np.ndarray]:
    """The events `before` (N,) as the teams acting in `rows` (N,) see them; NaN where `before` is -1."""
    x, y, second = (season.events[column].to_numpy() for column in ("x", "y", "second"))
    same_team = season.actor_sign[rows] * season.actor_sign[before]
    features = {
        "type": season.events["type"].cat.codes.to_numpy()[before],
        "same_team": same_team,
        "seconds": second[rows] - second[before],
        "x": x[before] * same_team,
        "y": y[before] * same_team,
    }
    return {name: np.where(before < 0, np.nan, values) for name, values in features.items()}
