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
    previous = np.append(-1, latest)[:-1]
    return np.where((game[previous] == game) & (period[previous] == period), previous, -1)


def situation(season: Season) -> dict[str, np.ndarray]:
    """Manpower, score and clock from the acting team's side. Unknown manpower reads as five a side."""
    events = season.events
    home = season.actor_sign > 0

    def by_side(column: str) -> tuple[np.ndarray, np.ndarray]:
        hosts = events[f"home_{column}"].to_numpy()
        visitors = events[f"away_{column}"].to_numpy()
        return np.where(home, hosts, visitors), np.where(home, visitors, hosts)

    own, opposing = by_side("skaters")
    own = np.where(own < 0, 5, own)
    opposing = np.where(opposing < 0, 5, opposing)
    own_goalie, opposing_goalie = by_side("goalie")
    return {
        "advantage": own - opposing,
        "opposing_skaters": opposing,
        "own_net_empty": ~own_goalie,
        "empty_net": ~opposing_goalie,
        "lead": np.clip(events["home_lead"].to_numpy() * season.actor_sign, -3, 3),
        "period": events["period"].to_numpy(),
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
