"""Lays out a game's charts. The visitor is orange and the home team blue, and both are also named."""

import numpy as np

from hockeytui.core.charts import Axis, GameChart, RunningTotals, ShiftChart, ShotMap, WinChance, value_at
from hockeytui.core.rink_markings import HALF_LENGTH, HALF_WIDTH, markings
from hockeytui.reports.shapes import LETTER, Drawing, points_of, shortened

_SIDES = ("bad", "good")  # the stylesheet's two colours
_FLOW_WIDTH = 440
_FLOW_LEFT = 34
_FLOW_TOP = 8
_FLOW_BOTTOM = 158
_SHIFT_WIDTH = 900
_SHIFT_LEFT = 128
_SHIFT_ROW = 12.5
_RINK_SCALE = 2.8  # units a foot
_RINK_TOP = 20
_PLAIN_CHANCE = 0.05  # the size of a shot without expected goals


def draw_win_chance(chart: WinChance) -> Drawing:
    drawing, x = _flow_frame(chart, right=_FLOW_WIDTH - 6)
    y = Axis([0, 1], _FLOW_BOTTOM, _FLOW_TOP)
    for tick in (0, 0.25, 0.5, 0.75, 1):
        _rule(drawing, y.at(tick), x.at(chart.periods[-1].end), f"{max(tick, 1 - tick):.0%}", tick == 0.5)
    times, values = _staircase(chart.steps["time"].to_numpy(), chart.steps["value"].to_numpy(), chart)
    for side, favoured in enumerate((np.minimum(values, 0.5), np.maximum(values, 0.5))):
        outline = points_of(x.at(np.r_[0, times, times[-1]]), y.at(np.r_[0.5, favoured, 0.5]))
        drawing.add("polygon", f"{_SIDES[side]} area", points=outline)
    drawing.add("polyline", "trace", points=points_of(x.at(times), y.at(values)))
    for side, down in enumerate((_FLOW_BOTTOM - 9, _FLOW_TOP + 9)):
        drawing.add(
            "text", f"name team {_SIDES[side]}", f"{chart.teams[side]} wins", x=_FLOW_LEFT + 4, y=down
        )
    chances = value_at(chart.steps, chart.goals["time"])
    named = []
    for goal, chance in zip(chart.goals.to_dict("records"), chances, strict=True):
        across = x.at(goal["time"])
        drawing.add(
            "circle", f"{_SIDES[goal['side']]} ringed", "", goal["tip"], cx=across, cy=y.at(chance), r=4
        )
        named.append((shortened(goal["label"], 14), across, y.at(chance)))
    drawing.name_points([point for point in named if point[0]], _FLOW_LEFT, above_first=True)
    return drawing


def draw_running_totals(chart: RunningTotals) -> Drawing:
    totals = [steps["value"].iloc[-1] for steps in chart.steps]
    labels = [
        f"{shortened(team, 10)} {total:{chart.number_format}}"
        for team, total in zip(chart.teams, totals, strict=True)
    ]
    right = _FLOW_WIDTH - 10 - 1.1 * LETTER * max(map(len, labels))
    drawing, x = _flow_frame(chart, right)
    y = Axis([0, max(*totals, 1) * 1.04], _FLOW_BOTTOM, _FLOW_TOP)
    for tick in y.ticks:
        _rule(drawing, y.at(tick), right, f"{tick:g}", tick == 0)
    apart = max(12 - abs(y.at(totals[0]) - y.at(totals[1])), 0) / 2  # so that close totals can both be read
    for side, steps in enumerate(chart.steps):
        times, values = _staircase(steps["time"].to_numpy(), steps["value"].to_numpy(), chart)
        drawing.add("polyline", f"{_SIDES[side]} curve", points=points_of(x.at(times), y.at(values)))
        down = y.at(totals[side]) + (-apart if side == np.argmax(totals) else apart)
        drawing.add("text", f"team {_SIDES[side]}", labels[side], x=right + 6, y=down)
    for goal in chart.goals.to_dict("records"):
        down = y.at(value_at(chart.steps[goal["side"]], goal["time"]))
        drawing.add(
            "circle", f"{_SIDES[goal['side']]} ringed", "", goal["tip"], cx=x.at(goal["time"]), cy=down, r=4
        )
    return drawing


def draw_shifts(chart: ShiftChart) -> Drawing:
    bottom = _SHIFT_ROW * (len(chart.skaters) + 3)
    drawing = Drawing(chart.title, chart.caption, _SHIFT_WIDTH, bottom + 18)
    x = Axis([0, chart.periods[-1].end], _SHIFT_LEFT, _SHIFT_WIDTH - 32)
    _mark_time(drawing, chart, x, _SHIFT_ROW, bottom)
    row = 0.5
    for side, skaters in chart.skaters.groupby("side"):
        tone = _SIDES[side == 1]
        drawing.add("text", f"team {tone}", shortened(chart.teams[side == 1], 18), x=0, y=_SHIFT_ROW * row)
        slot_above = ""
        for place, skater in skaters.iterrows():
            row += 1
            y = _SHIFT_ROW * row
            if skater["slot"] != slot_above:
                top = y - _SHIFT_ROW / 2
                drawing.add("line", "grid", x1=0, x2=_SHIFT_WIDTH, y1=top, y2=top)
                drawing.add("text", "tick", skater["slot"], x=0, y=y)
            slot_above = skater["slot"]
            drawing.add("text", "cell", shortened(skater["label"], 18), x=22, y=y)
            drawing.add("text", "cell end", f"{skater['seconds'] / 60:.1f}", x=_SHIFT_WIDTH, y=y)
            shifts = chart.shifts[chart.shifts["skater"] == place]
            for start, end in zip(x.at(shifts["start"]), x.at(shifts["end"]), strict=True):
                drawing.add("rect", tone, x=start, y=y - 4.5, width=end - start, height=9)
        row += 2
    for goal in chart.goals.to_dict("records"):
        across = x.at(goal["time"])
        tone = _SIDES[goal["side"]]
        drawing.add("line", f"{tone} moment", x1=across, x2=across, y1=6, y2=bottom)
        drawing.add("circle", f"{tone} ringed", "", goal["tip"], cx=across, cy=6, r=4)
    return drawing


def draw_shots(chart: ShotMap) -> Drawing:
    width = 2 * HALF_LENGTH * _RINK_SCALE
    height = _RINK_TOP + 2 * HALF_WIDTH * _RINK_SCALE
    drawing = Drawing(chart.title, chart.caption, width, height + 2)
    x = Axis([-HALF_LENGTH, HALF_LENGTH], 0, width)
    y = Axis([-HALF_WIDTH, HALF_WIDTH], height, _RINK_TOP)
    for marking in markings(step=1):
        drawing.add("polyline", f"rink {marking.kind}", points=points_of(x.at(marking.x), y.at(marking.y)))
    drawing.add("text", f"team {_SIDES[0]}", chart.ends[0], x=0, y=8)
    drawing.add("text", f"team end {_SIDES[1]}", chart.ends[1], x=width, y=8)
    shots = chart.shots.assign(size=2 + 10 * np.sqrt(chart.shots["xg"].fillna(_PLAIN_CHANCE)))
    for shot in shots.sort_values("play", key=lambda play: play == "goal").to_dict("records"):
        across = x.at(np.clip(shot["x"], -HALF_LENGTH, HALF_LENGTH))
        down = y.at(np.clip(shot["y"], -HALF_WIDTH, HALF_WIDTH))
        tone = _SIDES[shot["side"]]
        if shot["play"] == "goal":
            turn = np.pi * np.arange(10) / 5
            reach = (shot["size"] + 4) * np.tile([1, 0.45], 5)
            star = points_of(across + reach * np.sin(turn), down - reach * np.cos(turn))
            drawing.add("polygon", f"{tone} star", "", shot["tip"], points=star)
        elif shot["play"] == "shot":
            drawing.add("circle", f"{tone} shot", "", shot["tip"], cx=across, cy=down, r=shot["size"])
        else:
            arm = 0.75 * shot["size"]
            strokes = points_of(
                across + arm * np.array([-1, 1, 0, 1, -1]), down + arm * np.array([-1, 1, 0, -1, 1])
            )
            drawing.add("polyline", f"{tone} miss", "", shot["tip"], points=strokes)
    return drawing


def _flow_frame(chart: GameChart, right: float) -> tuple[Drawing, Axis]:
    drawing = Drawing(chart.title, chart.caption, _FLOW_WIDTH, _FLOW_BOTTOM + 20)
    x = Axis([0, chart.periods[-1].end], _FLOW_LEFT, right)
    _mark_time(drawing, chart, x, _FLOW_TOP, _FLOW_BOTTOM)
    return drawing, x


def _mark_time(drawing: Drawing, chart: GameChart, x: Axis, top: float, bottom: float) -> None:
    for start, end, side in chart.power_plays[["start", "end", "side"]].itertuples(index=False):
        box = {"x": x.at(start), "y": top, "width": x.at(end) - x.at(start), "height": bottom - top}
        drawing.add("rect", f"{_SIDES[side]} band", "", f"{chart.teams[side]} power play", **box)
    for period in chart.periods:
        drawing.add("line", "zero faint", x1=x.at(period.start), x2=x.at(period.start), y1=top, y2=bottom)
        drawing.add(
            "text", "tick middle", period.title, x=x.at((period.start + period.end) / 2), y=bottom + 11
        )


def _rule(drawing: Drawing, y: float, right: float, label: str, is_base: bool) -> None:
    drawing.add("line", "zero" if is_base else "grid", x1=_FLOW_LEFT, x2=right, y1=y, y2=y)
    drawing.add("text", "tick end", label, x=_FLOW_LEFT - 4, y=y)


def _staircase(times: np.ndarray, values: np.ndarray, chart: GameChart) -> tuple[np.ndarray, np.ndarray]:
    """Each value holds until the next, and the last until the end of the game."""
    return np.append(np.repeat(times, 2)[1:], [chart.periods[-1].end]), np.repeat(values, 2)
