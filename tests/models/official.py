"""The NHL's own box scores, read straight from its feeds."""

from functools import cache

import orjson


@cache  # a season's feeds take seconds to parse, and several tests ask
def box_score(folder, game_id):
    """Each player's `stats`, by player id."""
    feed = orjson.loads((folder / f"{game_id}.json").read_bytes())
    return {
        str(player["person"]["id"]): player["stats"]
        for team in feed["liveData"]["boxscore"]["teams"].values()
        for player in team["players"].values()
    }
