"""The best one, two and three changes to a team's standing line-up, with the skaters that it has on hand."""

from collections.abc import Sequence
from itertools import permutations, product
from typing import NamedTuple

import numpy as np
import pandas as pd

from hockeytui.analysis.lineups.depth_chart import DepthChart
from hockeytui.analysis.lineups.line_rules import LineRules
from hockeytui.analysis.lineups.squad import Squad
from models.ratings.lineup import Deployment, Estimate, advantage, all_lines
from models.ratings.swaps import Swaps, best_swaps

MOST_CHANGES = 3
_LEAST_GAIN = 0.005  # goals per 60; less would show as nothing
GAIN_COLUMNS = ("lineup_gain", "lineup_gain_low", "lineup_gain_high")
CHANGE_COLUMNS = ("changes", "moves", *GAIN_COLUMNS, "worth_making")


class _Plan(NamedTuple):
    """Some changes among the forwards, or among the defencemen."""

    words: list[str]
    after: Deployment
    value: float


def gain_figures(gain: Estimate) -> dict[str, float]:
    return dict(zip(GAIN_COLUMNS, (gain.mean, gain.low, gain.high), strict=True))


def changes_table(squad: Squad, charts: Sequence[DepthChart]) -> pd.DataFrame:
    """A row for each number of changes that does better than fewer, with the CHANGE_COLUMNS.

    Changes are worth making if their gain is above its doubt, or if the pins need them.
    """
    standing = [chart.standing for chart in charts]
    options = list(product(*(_plans(squad, chart) for chart in charts)))

    def value(option: Sequence[_Plan]) -> float:
        return sum(plan.value for plan in option)

    def moves(option: Sequence[_Plan]) -> list[str]:
        return [words for plan in option for words in plan.words]

    rows = []
    so_far = 0.0 if np.isfinite(value(options[0])) else -np.inf  # the standing lines may break a pin
    for count in range(1, MOST_CHANGES + 1):
        best = max((option for option in options if len(moves(option)) <= count), key=value)
        gain = advantage(squad.ratings, [plan.after for plan in best], standing)
        if np.isfinite(value(best)) and gain.mean > so_far + _LEAST_GAIN:
            is_needed = np.isinf(so_far)
            what = {"changes": len(moves(best)), "moves": "; ".join(moves(best))}
            rows.append({**what, **gain_figures(gain), "worth_making": is_needed or gain.is_sure_gain})
            so_far = gain.mean
    return pd.DataFrame(rows, columns=list(CHANGE_COLUMNS)).astype({"worth_making": bool})


def _plans(squad: Squad, chart: DepthChart) -> list[_Plan]:
    """The best with no change, with one, and so on."""
    dressed = chart.standing.lines.ravel().tolist()
    rules = LineRules(squad, chart, squad.proven.union(dressed))
    players = np.array(dressed + [player for player in rules.pool if player not in dressed])

    places = all_lines(range(len(players)), chart.kind.size)
    lines = players[places]
    fit = rules.allowed(lines) & ((rules.off_side(lines) == 0) | rules.standing(lines))
    values = np.full((len(players),) * chart.kind.size, -np.inf)
    worth = rules.values(lines[fit])
    for order in permutations(places[fit].T):
        values[order] = worth
    found = best_swaps(values, chart.standing.shares, rules.permitted[players], MOST_CHANGES)
    return [_carry_out(squad, chart, players.tolist(), swaps) for swaps in found]


def _carry_out(squad: Squad, chart: DepthChart, players: list[int], swaps: Swaps) -> _Plan:
    names = squad.view.players["short"]
    lines = chart.standing.lines

    def slot(place: int) -> str:
        return f"{chart.kind.letter}{place // chart.kind.size + 1}"

    words = []
    for higher, lower in swaps.places:
        falling = names[players[higher]]
        rising = names[players[lower]]
        if lower >= lines.size:
            words.append(f"dress {rising} for {falling} ({slot(higher)})")
        else:
            words.append(f"swap {rising} ({slot(lower)}) and {falling} ({slot(higher)})")
        players[higher], players[lower] = players[lower], players[higher]
    after = np.reshape(players[: lines.size], lines.shape)
    return _Plan(words, chart.standing._replace(lines=after), swaps.value)
