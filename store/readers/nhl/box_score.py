"""The NHL's box score as it is served today. It adds nothing to a game but figures to check it against."""

from msgspec import Struct

from store.labels import clock_seconds
from store.readers.nhl.common import decode_json, nhl_record
from store.record import BoxLine, GameRecord

SOURCE = "nhl-box-score"
_FINISHED = ("FINAL", "OFF")


class _Player(Struct, rename="camel"):
    player_id: int
    toi: str | None = None
    power_play_goals: int | None = None
    shots_against: int | None = None
    goals_against: int | None = None


class _BoxScore(Struct, rename="camel"):
    id: int
    player_by_game_stats: dict[str, dict[str, list[_Player]]]  # by side, and then by position
    game_state: str = "OFF"


def read(data: bytes) -> GameRecord:
    reply = decode_json(data, _BoxScore)
    record = nhl_record(SOURCE, reply.id)
    if reply.game_state in _FINISHED:
        record.box_score = [
            BoxLine(
                str(player.player_id),
                clock_seconds(player.toi),
                power_play_goals=player.power_play_goals,
                shots_against=player.shots_against,
                goals_against=player.goals_against,
            )
            for team in reply.player_by_game_stats.values()
            for players in team.values()
            for player in players
        ]
    return record
