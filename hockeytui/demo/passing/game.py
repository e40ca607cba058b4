"""Plays one simulated game choice by choice, and writes it down as a club would."""

import math
from bisect import bisect
from itertools import takewhile
from random import Random
from typing import Any, NamedTuple

import numpy as np
from scipy.special import softmax

from hockeytui.demo.bench import Bench
from hockeytui.demo.league import Player
from hockeytui.demo.passing import rules
from models.irl.passing import regions
from models.irl.passing.plays import CARRY, DUMP, SHOOT

# What skill adds to the log odds of a pass or a carry.
_PLAYMAKER_EDGE = 1.0
_EDGE_PER_GOAL = 0.25
_POWER_PLAY_EDGE = 0.7
# A playmaker also sees the ice better: he weighs what each choice is worth this much more.
_PLAYMAKER_VISION = 1.5
_PENALTIES_PER_CHOICE = 0.006
_BLOCKED = 0.25
_MISSED = 0.35
_FROZEN = 0.35
_SECONDS_PER_CHOICE = 3.2
_PERIOD_SECONDS = 1200
_LAST_CHOICE = 1197  # leaves time for a faceoff and a recovery
# How readily a defenceman, against a forward, is the one with the puck in each region.
_DEFENCE_SHARES = (3, 1, 1, 0.5, 5, 0.2, 0.2, 0.1, 0.1)


class Tables(NamedTuple):
    """The rules as running totals, which are quick to draw from."""

    choices: list[list[list[float]]]  # by whether he is a playmaker, and region
    success_logits: list[list[float]]  # by region and choice
    sequels: list[list[list[list[float]]]]  # by region, choice and success
    spots: list[list[list[float]]]  # by region


def make_tables(reward: np.ndarray) -> Tables:
    habit, q = rules.choice_values(reward)
    policies = softmax([habit + q, habit + _PLAYMAKER_VISION * q], axis=2)
    return Tables(
        policies.cumsum(axis=2).tolist(),
        rules.success_logits().tolist(),
        rules.sequels().cumsum(axis=3).tolist(),
        [points.tolist() for points in regions.points()],
    )


class SimulatedPassingGame:
    """Sides are 0 for the home team and 1 for the visitor. There is no overtime."""

    # Who has the puck, and where. Each faceoff sets them.
    _side: int
    _holder: Player
    _region: int

    def __init__(
        self, benches: tuple[Bench, Bench], tables: Tables, playmakers: set[int], random: Random, pace: float
    ) -> None:
        self._benches = benches
        self._tables = tables
        self._playmakers = playmakers
        self._random = random
        self._step = _SECONDS_PER_CHOICE / pace
        self._penalty_left = 0.0
        self.plays: list[dict[str, Any]] = []
        for self._period in (1, 2, 3):
            self._second = 0.0
            self._faceoff(0, regions.FAR_NEUTRAL)
            while self._tick():
                self._choose()
            for bench in benches:
                bench.put_on([], self._period, _PERIOD_SECONDS)

    def _tick(self) -> bool:
        """Runs the clock to the next choice, and says whether the period lasts that long."""
        step = self._random.uniform(0.4, 1.6) * self._step
        self._second += step
        self._penalty_left -= step
        return self._second < _LAST_CHOICE

    def _choose(self) -> None:
        side = self._side
        region = self._region
        player = self._holder
        if self._penalty_left <= 0 and self._random.random() < _PENALTIES_PER_CHOICE:
            self._penalty(1 - side)
            return
        choice = self._draw(self._tables.choices[player.id in self._playmakers][region])
        logit = self._tables.success_logits[region][choice] + (0 if choice == SHOOT else self._edge())
        success = self._random.random() < 1 / (1 + math.exp(-logit))
        if choice == SHOOT:
            if self._shoot(success):
                return
        elif choice in (DUMP, CARRY):
            self._note("dump" if choice == DUMP else "carry", side, player, region)
        else:
            self._holder = self._pick(side, choice, besides=player)
            x, y = self._random.choice(self._tables.spots[choice])
            ending = {"receiver": self._holder.id, "target_x": x, "target_y": y, "completed": int(success)}
            self._note("pass", side, player, region, **ending)
        lost, self._region = divmod(self._draw(self._tables.sequels[region][choice][success]), regions.COUNT)
        if lost or not success:
            self._gain("takeaway" if success or choice == CARRY else "recovery", side ^ lost)

    def _edge(self) -> float:
        own = self._benches[self._side]
        other = self._benches[1 - self._side]
        edge = _EDGE_PER_GOAL * (own.offence - other.guard)
        edge += _POWER_PLAY_EDGE * (len(own.skaters) - len(other.skaters))
        return edge + _PLAYMAKER_EDGE * (self._holder.id in self._playmakers)

    def _shoot(self, scored: bool) -> bool:
        """Whether play stops."""
        side = self._side
        random = self._random
        if scored:
            self._note("goal", side, self._holder, self._region, **self._assists())
            if self._benches[1 - side].in_box:
                self._penalty_left = 0
            self._faceoff(side, regions.FAR_NEUTRAL)
            return True
        result = "blocked shot" if random.random() < _BLOCKED else "shot"
        if result == "shot" and random.random() < _MISSED:
            result = "missed shot"
        self._note(result, side, self._holder, self._region)
        if result == "shot" and random.random() < _FROZEN:
            self._faceoff(side, regions.CIRCLE)
            return True
        return False

    def _assists(self) -> dict[str, int]:
        """For the completed passes that led straight to a goal."""
        passes = takewhile(lambda play: play.get("completed"), self.plays[:-3:-1])
        passers = [play["player"] for play in passes if play["player"] != self._holder.id]
        return {f"assist{number}": passer for number, passer in enumerate(passers, 1)}

    def _penalty(self, side: int) -> None:
        offender = self._random.choice(self._benches[side].skaters)
        self._note("penalty", side, offender, regions.OWN_HIGH, opponent=self._holder.id, minutes=2)
        self._benches[side].in_box = offender
        self._penalty_left = 120
        self._faceoff(1 - side, regions.CIRCLE)

    def _faceoff(self, side: int, region: int) -> None:
        """At centre ice, or in the circle that `side` attacks."""
        self._second = float(math.ceil(self._second))
        self._change(everyone=True)
        winner = self._random.randrange(2)
        won, lost = (self._benches[one].skaters[1] for one in (winner, 1 - winner))
        if region == regions.CIRCLE:
            spot = (69, 22) if winner == side else (-69, 22)
            self._region = regions.POINT if winner == side else regions.OWN_DEEP
        else:
            spot = (0, 0)
            self._region = regions.OWN_NEUTRAL
        self._note("faceoff", winner, won, region, opponent=lost.id, x=spot[0], y=spot[1])
        self._gain("recovery", winner)

    def _gain(self, how: str, side: int) -> None:
        """Lines change only while the puck is loose, so that whoever has it is on the ice."""
        if how == "recovery":
            self._second = float(math.ceil(self._second))
            self._change()
        self._second += 0.1
        self._side = side
        self._holder = self._pick(side, self._region)
        self._note(how, side, self._holder, self._region)

    def _change(self, everyone: bool = False) -> None:
        for bench in self._benches:
            released = bench.in_box and self._penalty_left <= 0
            if released:
                bench.in_box = None
            if everyone or released or self._second >= min(bench.change_at):
                bench.change(self._period, int(self._second), everyone)

    def _pick(self, side: int, region: int, besides: Player | None = None) -> Player:
        skaters = [player for player in self._benches[side].skaters if player is not besides]
        shares = [_DEFENCE_SHARES[region] if player.position == "D" else 1 for player in skaters]
        return self._random.choices(skaters, shares)[0]

    def _draw(self, totals: list[float]) -> int:
        return bisect(totals, self._random.random() * totals[-1])

    def _note(self, event: str, side: int, player: Player, region: int, **details: Any) -> None:
        x, y = self._random.choice(self._tables.spots[region])
        row = {"period": self._period, "clock": round(self._second, 1), "team": self._benches[side].team}
        self.plays.append(row | {"event": event, "player": player.id, "x": x, "y": y} | details)
