"""Plays one simulated game, and writes it down as the NHL would."""

import math
from random import Random
from typing import Any

from hockeytui.demo.bench import Bench

# Rates per team and hour. Skill and chemistry add to the goal rate, by way of more or fewer attempts.
_GOALS = 2.0
_POWER_PLAY_GOALS = 6.0
_SHORT_HANDED_GOALS = 0.4
_OTHER_RATES = {"hit": 22.0, "giveaway": 8.0, "takeaway": 7.0, "penalty": 3.6, "stoppage": 14.0}
_GOALS_PER_ATTEMPT = 0.045
_BLOCKED = 0.25
_MISSED = 0.28
_FROZEN = 0.3
_QUICK_ATTEMPT = 0.2
_MEAN_DISTANCE = {"D": 52.0, "F": 26.0}
_SHOOTOUT_PERIOD = 5
_SHOOTOUT_ROUNDS = 3
_SHOOTOUT_GOAL_CHANCE = 0.32
_PERIOD_TYPES = {4: "OT", _SHOOTOUT_PERIOD: "SO"}
_SHOT_TYPES = ("wrist", "wrist", "wrist", "snap", "slap", "backhand", "tip-in")


class SimulatedGame:
    """Sides are 0 for the home team and 1 for the visitor."""

    def __init__(self, benches: tuple[Bench, Bench], random: Random) -> None:
        self.benches = benches
        self._random = random
        self.plays: list[dict[str, Any]] = []
        self.score = [0, 0]
        self._period = self._second = self._penalty_left = 0
        self._pressing: int | None = None  # the side that is about to shoot
        for self._period in (1, 2, 3, 4):
            if self._period < 4 or self.score[0] == self.score[1]:
                self._play_period(300 if self._period == 4 else 1200)
        self.last_period_type = "OT" if self.plays[-1]["periodDescriptor"]["number"] > 3 else "REG"
        if self.score[0] == self.score[1]:
            self._shoot_out()

    def _shoot_out(self) -> None:
        """Three rounds, and then one more until a team leads. The winner gets one goal, as in the NHL."""
        self._period = _SHOOTOUT_PERIOD
        self._second = 0
        self.last_period_type = "SO"
        scored = [0, 0]
        rounds = 0
        while rounds < _SHOOTOUT_ROUNDS or scored[0] == scored[1]:
            for side, bench in enumerate(self.benches):
                skaters = [player for player in bench.dressed if player.position != "G"]
                shooter = skaters[rounds % len(skaters)]
                if self._random.random() < _SHOOTOUT_GOAL_CHANCE:
                    self._note("goal", side, (80, 0), scoringPlayerId=shooter.id)
                    scored[side] += 1
                else:
                    self._note("shot-on-goal", side, (80, 0), shootingPlayerId=shooter.id)
            rounds += 1
        self.score[scored.index(max(scored))] += 1

    def _play_period(self, length: int) -> None:
        self._second = 0
        self._pressing = None
        self._faceoff(0, 0)
        while self._second < length and (self._period < 4 or self.score[0] == self.score[1]):
            stops = [length, *(time for bench in self.benches for time in bench.change_at)]
            until = min(*stops, self._second + self._penalty_left if self._penalty_left else length)
            rates = self._rates()
            wait = self._random.expovariate(sum(rates.values()) / 3600) if self._pressing is None else 2
            step = min(math.floor(wait) + 1, until - self._second)
            self._second += step
            self._penalty_left = max(self._penalty_left - step, 0)
            if wait < step:
                [event] = self._random.choices(list(rates), list(rates.values()))
                pressing = self._pressing
                self._pressing = None
                self._act(
                    *(event if pressing is None else ("attempt", pressing)), over=self._second == length
                )
            self._change_on_the_fly()
        self._note("period-end")
        for bench in self.benches:
            bench.put_on([], self._period, self._second)

    def _rates(self) -> dict[tuple[str, int], float]:
        rates = {}
        for side, (own, other) in enumerate((self.benches, self.benches[::-1])):
            rates["attempt", side] = _goal_rate(own, other) / _GOALS_PER_ATTEMPT
            rates |= {(kind, side): rate for kind, rate in _OTHER_RATES.items()}
            rates["penalty", side] *= not self._penalty_left
        return rates

    def _change_on_the_fly(self) -> None:
        for bench in self.benches:
            released = bench.in_box and not self._penalty_left
            if released:
                bench.in_box = None
            if released or self._second >= min(bench.change_at):
                bench.change(self._period, self._second)

    def _act(self, kind: str, side: int, over: bool) -> None:
        random = self._random
        own = self.benches[side]
        other = self.benches[1 - side]
        actor = random.choice(own.skaters)
        victim = random.choice(other.skaters)
        spot = random.uniform(-95, 95), random.uniform(-40, 40)
        restart = None
        if kind == "attempt":
            restart = self._attempt(side)
        elif kind == "hit":
            self._note(kind, side, spot, hittingPlayerId=actor.id, hitteePlayerId=victim.id)
        elif kind == "penalty":
            self._note(kind, side, spot, committedByPlayerId=actor.id, drawnByPlayerId=victim.id, duration=2)
            own.in_box = actor
            self._penalty_left = 120
            restart = -69
        elif kind == "stoppage":
            self._note(kind)
            restart = random.choice((-69, 20, 69))
        else:
            self._note(kind, side, spot, playerId=actor.id)
            if random.random() < _QUICK_ATTEMPT:
                self._pressing = side if kind == "takeaway" else 1 - side
        if restart is not None and not over and (self._period < 4 or self.score[0] == self.score[1]):
            self._faceoff(side, restart)

    def _attempt(self, side: int) -> int | None:
        """Where play restarts, as x from this side, if it stops."""
        random = self._random
        own = self.benches[side]
        other = self.benches[1 - side]
        [shooter] = random.choices(own.skaters, [player.shooting for player in own.skaters])
        distance = min(
            random.gammavariate(4, _MEAN_DISTANCE["D" if shooter.position == "D" else "F"] / 4), 62
        )
        angle = random.uniform(-0.7, 0.7)
        spot = 89 - distance * math.cos(angle), distance * math.sin(angle)
        shot = {"shotType": random.choice(_SHOT_TYPES), "goalieInNetId": other.goalie.id}
        if random.random() < _BLOCKED:
            blocker = random.choice(other.skaters)
            self._note("blocked-shot", side, spot, shootingPlayerId=shooter.id, blockingPlayerId=blocker.id)
        elif random.random() < self._goal_chance(own, other, distance):
            helpers = random.sample([player for player in own.skaters if player is not shooter], 2)
            assists = {f"assist{n + 1}PlayerId": helpers[n].id for n in range(random.choice((1, 2, 2, 2)))}
            self._note("goal", side, spot, scoringPlayerId=shooter.id, **assists, **shot)
            self.score[side] += 1
            if other.in_box:
                other.in_box = None
                self._penalty_left = 0
            return 0
        elif random.random() < _MISSED:
            self._note("missed-shot", side, spot, shootingPlayerId=shooter.id, **shot)
        else:
            self._note("shot-on-goal", side, spot, shootingPlayerId=shooter.id, **shot)
            if random.random() < _FROZEN:
                self._note("stoppage")
                return 69
        return None

    @staticmethod
    def _goal_chance(own: Bench, other: Bench, distance: float) -> float:
        """Of an unblocked attempt. With ordinary finishers all attempts average _GOALS_PER_ATTEMPT."""
        finishing = sum(player.finishing for player in own.skaters)
        return 0.27 * math.exp(-distance / 18) * (1 + finishing / _goal_rate(own, other))

    def _faceoff(self, side: int, x: int) -> None:
        for bench in self.benches:
            bench.change(self._period, self._second, everyone=True)
        winner = self._random.randrange(2)
        x = x if winner == side else -x
        won, lost = (self.benches[one].skaters[1].id for one in (winner, 1 - winner))
        spot = x, self._random.choice((-22, 22)) * bool(x)
        self._note("faceoff", winner, spot, winningPlayerId=won, losingPlayerId=lost)
        self._pressing = winner if x > 25 and self._random.random() < _QUICK_ATTEMPT else None

    def _note(
        self, kind: str, side: int | None = None, spot: tuple[float, float] = (0, 0), **details: Any
    ) -> None:
        if side is not None:
            sign = 1 if (self._period + side) % 2 else -1
            details |= {
                "eventOwnerTeamId": side + 1,
                "xCoord": round(sign * spot[0]),
                "yCoord": round(sign * spot[1]),
            }
        home, away = (len(bench.skaters) for bench in self.benches)
        self.plays.append(
            {
                "periodDescriptor": {
                    "number": self._period,
                    "periodType": _PERIOD_TYPES.get(self._period, "REG"),
                },
                "timeInPeriod": clock(self._second),
                "situationCode": f"1{away}{home}1",
                "typeDescKey": kind,
                "details": details,
            }
        )


def _goal_rate(own: Bench, other: Bench) -> float:
    base = _POWER_PLAY_GOALS if other.in_box else _SHORT_HANDED_GOALS if own.in_box else _GOALS
    return max(base + own.offence - other.guard, 0.1)


def clock(seconds: int) -> str:
    return f"{seconds // 60:02d}:{seconds % 60:02d}"
