"""The plays of several seasons as those of one, for a league that is too small to learn from each alone."""

import numpy as np
import pandas as pd

from models.season import Season

_PLAYER_COLUMNS = ("player", "other", "assist1", "assist2", "goalie", "receiver")


def join_plays(seasons: list[Season]) -> Season:
    """Games, players and events, end to end. Line-ups are left out, and a player comes once a season."""
    events = []
    first_game = 0
    first_player = 0
    for season in seasons:
        own = season.events
        players = {name: np.where(own[name] < 0, -1, own[name] + first_player) for name in _PLAYER_COLUMNS}
        events.append(own.assign(game=own["game"] + first_game, stint=-1, **players))
        first_game += len(season.games)
        first_player += len(season.players)
    labels = dict.fromkeys(events[0].select_dtypes("category").columns, "category")
    first = seasons[0]
    return Season(
        games=pd.concat([season.games for season in seasons], ignore_index=True).assign(toi_source=""),
        players=pd.concat([season.players for season in seasons], ignore_index=True),
        appearances=first.appearances[:0],
        events=pd.concat(events, ignore_index=True).astype(labels),
        stints=first.stints[:0],
        units=first.units[:0],
        unit_players=first.unit_players[:0],
    )
