"""IRL-DK's impacts worked out a second way: grouped means and value iteration, with none of `models.irl`."""

import numpy as np
import pandas as pd

SITUATION = ["lead", "advantage", "period", "region"]
ATTEMPTS = ["goal", "shot", "missed_shot", "blocked_shot"]


def _plays(events):
    """A row for each action, with its situation as the acting team sees it."""
    events = events[(events["home"] >= 0) & ~events["type"].isin(["stoppage", "period_start", "period_end"])]
    sign = 2 * events["home"].astype(int) - 1
    attempt = events["type"].isin(ATTEMPTS)
    x = events["x"].fillna(69 * attempt)
    zone = np.select([x < -25, x > 25], ["defensive", "offensive"], "neutral")
    side = np.where(events["y"] < 0, " right", " left")
    home_players = events["home_skaters"] + events["home_goalie"]
    away_players = events["away_skaters"] + events["away_goalie"]
    columns = {
        "game": events["game"],
        "overtime": events["period"] > 3,
        "sign": sign,
        "lead": (events["home_lead"] * sign).clip(-3, 3),
        "advantage": np.sign((home_players - away_players) * sign),
        "period": events["period"].clip(upper=3),
        "region": np.char.add(zone, side),
        "action": events["type"].astype(str).mask(attempt, "attempt"),
        "goal": events["type"] == "goal",
    }
    return pd.DataFrame(columns)


def mean_impacts(events, rewards, gamma):
    """Each action's mean impact, given only the `state_reward` of each situation.

    An overtime play is left out if it, or the play before it, never happened in regulation time.
    """
    plays = _plays(events).merge(rewards[[*SITUATION, "state_reward"]].drop_duplicates(), "left", SITUATION)
    state = plays.groupby([*SITUATION, "sign"]).ngroup()
    choice = plays.groupby([*SITUATION, "sign", "action"]).ngroup()
    ends = plays["goal"] | ~plays.duplicated(["game", "overtime"], keep="last")

    def regulation_mean(values, by):
        return values.mask(plays["overtime"]).groupby(by).transform("mean")

    # Values are from the home team's side.
    immediate = plays["sign"] * (plays["state_reward"] + gamma * plays["goal"])
    value = pd.Series(0.0, plays.index)
    for _ in range(100):
        next_value = value.shift(-1).mask(ends, 0)
        value = regulation_mean(immediate + gamma * next_value, state)
    q = regulation_mean(immediate + gamma * next_value, choice)
    expected_next = regulation_mean(next_value.mask(plays["goal"]), choice)
    before = expected_next.shift().mask(ends.shift(fill_value=True), value)
    return (plays["sign"] * (q - before)).groupby(plays["action"]).mean().to_dict()
