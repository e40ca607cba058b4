"""The exact chances of a playoff series, whose games are taken to be independent."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple


class Wins(NamedTuple):
    host: int  # the team that has home ice in the first game
    guest: int


def is_at_the_hosts(game: int, best_of: int) -> bool:
    """Games count from 1. Two at each rink and then turn about, but 1-1-1 in a best of three."""
    return game <= 2 if game <= 4 and best_of >= 5 else game % 2 == 1


def games_in_round(best_of: Sequence[int], playoff_round: int) -> int:
    """Rounds count from 1. The last length holds for any later round."""
    return best_of[min(playoff_round, len(best_of)) - 1]


def wins_needed(best_of: int) -> int:
    return best_of // 2 + 1


def final_scores(at_home: Any, away: Any, best_of: int, score: Wins) -> dict[Wins, Any]:
    """The chance of each, from the host's chances of winning at each rink: numbers, or arrays over series."""
    finals: dict[Wins, Any] = defaultdict(float)
    alive = {score: 1.0}
    while alive:
        later: dict[Wins, Any] = defaultdict(float)
        for now, chance in alive.items():
            if max(now) >= wins_needed(best_of):
                finals[now] += chance
                continue
            wins = at_home if is_at_the_hosts(sum(now) + 1, best_of) else away
            later[Wins(now.host + 1, now.guest)] += chance * wins
            later[Wins(now.host, now.guest + 1)] += chance * (1 - wins)
        alive = later
    return dict(finals)


def host_wins(at_home: Any, away: Any, best_of: int, score: Wins) -> Any:
    finals = final_scores(at_home, away, best_of, score)
    return sum(chance for final, chance in finals.items() if final.host > final.guest)
