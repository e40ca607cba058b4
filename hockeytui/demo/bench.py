"""One team's bench during a simulated game: who is dressed, who is on, and when they change."""

from itertools import combinations
from random import Random

from hockeytui.demo.league import DemoLeague, Player

_LINE_SHARES = (0.31, 0.27, 0.23, 0.19)
_PAIR_SHARES = (0.38, 0.34, 0.28)
_SPARE_PLAYS = 0.5
_SHUFFLES = 3


class Bench:
    def __init__(self, league: DemoLeague, team: str, random: Random) -> None:
        self.team = team
        self._chemistry = league.chemistry
        self._random = random
        roster = league.rosters[team]
        self.forwards = self._dress(roster[:12], roster[12], width=3)
        self.defence = self._dress(roster[13:19], roster[19], width=2)
        self.goalie = roster[20 if random.random() < 0.75 else 21]
        self.dressed = [*self.forwards, *self.defence, *roster[20:]]
        self.in_box: Player | None = None
        self.shifts: list[tuple[Player, int, int, int]] = []  # player, period, start, end
        self.on_ice: dict[Player, int] = {}  # since when
        self.skaters: list[Player] = []
        self.offence = self.guard = 0.0
        self._units: list[list[Player]] = [[], []]
        self.change_at = [0, 0]  # forwards, defence

    def _dress(self, regulars: list[Player], spare: Player, width: int) -> list[Player]:
        """Tonight's order. Lines are shuffled, or players could not be told from their linemates."""
        dressed = list(regulars)
        random = self._random
        if random.random() < _SPARE_PLAYS:
            dressed[random.randrange(len(dressed))] = spare
        for _ in range(_SHUFFLES):
            one = random.randrange(len(dressed))
            other = random.randrange(one % width, len(dressed), width)
            dressed[one], dressed[other] = dressed[other], dressed[one]
        return dressed

    def change(self, period: int, second: int, everyone: bool = False) -> None:
        """Send out fresh units where their time is up."""
        random = self._random
        for index, (players, shares) in enumerate(
            ((self.forwards, _LINE_SHARES), (self.defence, _PAIR_SHARES))
        ):
            if everyone or second >= self.change_at[index]:
                width = len(players) // len(shares)
                units = [players[start : start + width] for start in range(0, len(players), width)]
                rested = [unit != self._units[index] and self.in_box not in unit for unit in units]
                [self._units[index]] = random.choices(
                    units, [s * r for s, r in zip(shares, rested, strict=True)]
                )
                self.change_at[index] = second + random.randint(30, 60)
        self.skaters = self._units[0][: 2 if self.in_box else 3] + self._units[1]
        self.put_on([*self.skaters, self.goalie], period, second)
        pairs = combinations(sorted(player.id for player in self.skaters), 2)
        chemistry = sum(self._chemistry[pair] for pair in pairs)
        self.offence = sum(player.offence for player in self.skaters) + chemistry / 2
        self.guard = sum(player.defence for player in self.skaters) + chemistry / 2

    def put_on(self, players: list[Player], period: int, second: int) -> None:
        for player, since in self.on_ice.items():
            if player not in players and second > since:
                self.shifts.append((player, period, since, second))
        self.on_ice = {player: self.on_ice.get(player, second) for player in players}
