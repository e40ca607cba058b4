"""The NHL's own scoreboards and box scores, read straight from its feeds."""

from functools import cache

import msgspec


class Feed(msgspec.Struct):
    """The plays, which are most of a feed, are not decoded."""

    class Live(msgspec.Struct):
        linescore: dict
        boxscore: msgspec.Raw

    class Game(msgspec.Struct):
        teams: dict

    live: Live = msgspec.field(name="liveData")
    game: Game = msgspec.field(name="gameData")


def read_feed(folder, game_id):
    return msgspec.json.decode((folder / f"{game_id}.json").read_bytes(), type=Feed)


@cache  # a season's feeds take seconds to parse, and several tests ask
def box_score(folder, game_id):
    """Each player's `stats`, by player id."""
    teams = msgspec.json.decode(read_feed(folder, game_id).live.boxscore)["teams"]
    return {
        str(player["person"]["id"]): player["stats"]
        for team in teams.values()
        for player in team["players"].values()
    }
