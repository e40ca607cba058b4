"""Seasons written play by play, and altered copies of simulated ones."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from models.metrics import Run, get_metric
from models.season import Season
from models.settings import Settings

HOME_FORWARD, HOME_DEFENCEMAN, HOME_GOALIE, AWAY_FORWARD, AWAY_DEFENCEMAN, AWAY_GOALIE, AWAY_BACKUP = range(7)
_PLAY = {
    "game": 0, "period": 1, "home": 1, "player": HOME_FORWARD, "other": -1, "assist1": -1, "assist2": -1,
    "goalie": -1, "x": 70.0, "y": 0.0, "detail": "", "minutes": 0, "home_lead": 0, "home_skaters": 5,
    "away_skaters": 5, "home_goalie": True, "away_goalie": True, "penalty_shot": False, "goal_strength": "",
    "stint": -1, "no_shot": False, "receiver": -1, "target_x": np.nan, "target_y": np.nan, "completed": -1,
}  # fmt: skip


def play(type, **details):
    return _PLAY | {"type": type} | details


def season_of(*plays):
    """Fictional players, without line-ups. Plays are a second apart."""
    events = pd.DataFrame(plays)
    events["second"] = events.groupby("game").cumcount().astype(float)
    events = events.astype(dict.fromkeys(("type", "detail", "goal_strength"), "category"))
    games, ids = range(events["game"].max() + 1), [str(number) for number in range(7)]
    stints = pd.DataFrame(
        columns=["game", "period", "start", "seconds", "home_lead", "home_unit", "away_unit"], dtype=int
    )
    return Season(
        pd.DataFrame(
            {"game_id": list(map(str, games)), "date": "", "home": "H", "away": "A", "toi_source": ""}
        ).assign(winner="", decided_in=""),
        pd.DataFrame({"player_id": ids, "name": ids, "position": list("CDGCDGG")}).assign(
            number=-1, shoots="", birth_date=""
        ),
        pd.DataFrame(
            [(game, player, player <= HOME_GOALIE, np.nan) for game in games for player in range(7)],
            columns=["game", "player", "home", "shifts"],
        ).assign(starter=False, position=""),
        events,
        stints.assign(
            home_goalie=True, away_goalie=True, goalie_presumed=False, false_advantage=False
        ).assign(home_in_goal=-1, away_in_goal=-1),
        pd.DataFrame({"team": pd.Categorical([])}),
        pd.DataFrame(columns=["unit", "player"], dtype=int),
    )


def fit(name, season, **settings):
    if name == "gim":
        pytest.importorskip("torch")
    return get_metric(name).fit(season, Settings(**settings), Run())


def with_events(season, **columns):
    return replace(season, events=season.events.assign(**columns))


def first_games(season, count):
    return season.only_games(np.arange(len(season.games)) < count)


def with_saves_as_goals(season, where):
    """The same plays, but every shot on goal in the (E,) mask goes in."""
    return with_events(season, type=season.events["type"].mask(where & season.is_type("shot"), "goal"))
