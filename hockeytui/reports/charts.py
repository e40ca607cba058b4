"""Which charts a table gets. They go by its columns, so a view with fewer gets fewer."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from hockeytui.core.glossary import term
from hockeytui.core.text import surname
from hockeytui.reports.drawing import Chart, draw_grid, draw_ranking, draw_scatter

_LISTED, _A_ROSTER = 12, 45
_FORECAST = ("projected_net_per60", "projected_low", "projected_high")
_CHEMISTRY = ("chemistry", "chemistry_low", "chemistry_high")
_RATING = ("rating_net", "rating_net_low", "rating_net_high")
_TEXT = ("label", "short", "player1", "player2", "pair", "team", "group", "kind", "action", "reward")
_INTERVALS = "Lines are 90% intervals."


def charts_of(frame: pd.DataFrame) -> list[Chart]:
    if len(frame) < 2 or not frame.columns.is_unique:
        return []
    frame = frame.reset_index(drop=True)
    frame = frame.assign(**{name: frame[name].astype("str").fillna("") for name in _TEXT if name in frame})
    kinds = (
        (_player_charts, {"label", "team", "group", "toi_seconds"}),
        (_pair_charts, {"player1", "player2", "team", "kind", "toi_seconds"}),
        (_correlation_charts, {"group", "basis", "metric", "measure", "r", "n"}),
        (_action_charts, {"action", "count", "mean_impact"}),
        (_policy_charts, {"season", "reward", "nll"}),
    )
    return [
        chart
        for make, columns in kinds
        if columns <= set(frame) and "player3" not in frame
        for chart in make(frame)
    ]


def _has(frame: pd.DataFrame, *columns: str) -> bool:
    return all(column in frame and frame[column].notna().any() for column in columns)


def _regulars(frame: pd.DataFrame) -> tuple[pd.DataFrame, str]:
    """Rates over a few shifts are noise, so charts keep rows with a fifth of the most ice time."""
    least = frame["toi_seconds"].max() / 5 // 60
    if not least > 0:
        return frame, ""
    return frame[frame["toi_seconds"] >= 60 * least], f"At least {least:,.0f} minutes."


def _labelled(frame: pd.DataFrame, short: pd.Series, full: pd.Series) -> pd.DataFrame:
    teams, minutes = frame["team"], frame["toi_seconds"].map(term("toi_seconds").show)
    cells = [f"/{cell}/" for cell in teams.unique()]  # a traded player's cell lists all his teams
    one_team = any(all(team in cell for cell in cells) for team in cells)
    return frame.assign(
        label=short if one_team else short + " " + teams, tip=full + ", " + teams + ", " + minutes + " min"
    )


def _ranking(
    title: str, note: str, frame: pd.DataFrame, columns: tuple[str, ...], best: int, worst: int = 0
) -> Iterator[Chart]:
    """The `best` and `worst` rows by the first of `columns`; the other two bound its interval."""
    value, about = columns[0], term(columns[0])
    if not _has(frame, value):
        return
    rows = frame[np.isfinite(frame[value].astype(float))].sort_values(value, ascending=False, kind="stable")
    if len(rows) > best + worst:
        rows = pd.concat([rows.head(best), rows.tail(worst)])
    drawn = pd.DataFrame({"label": rows["label"], "value": rows[value], "text": rows[value].map(about.show)})
    drawn["tip"] = rows.get("tip", rows["label"])
    if len(columns) == 3 and _has(rows, *columns):
        drawn["low"], drawn["high"], note = rows[columns[1]], rows[columns[2]], f"{note} {_INTERVALS}"
        drawn["tip"] += ": " + drawn["low"].map(about.show) + " to " + drawn["high"].map(about.show)
    yield draw_ranking(Chart(title, f"{about.meaning} {note}".strip()), drawn)


def _player_charts(frame: pd.DataFrame) -> Iterator[Chart]:
    players = _labelled(frame, frame["label"], frame["label"]).assign(
        short=frame.get("short", frame["label"])
    )
    regulars, note = _regulars(players)
    listed = _A_ROSTER if len(frame) <= _A_ROSTER else _LISTED
    for title, rows, remark, columns in (
        ("adjusted rating", regulars, note, _RATING),
        ("direct impact", players, "", ("direct_impact",)),
    ):
        for group in ("forwards", "defence", ""):
            name = f"{group.capitalize() or 'Skaters'} by {title}"
            yield from _ranking(name, remark, rows[rows["group"] == group], columns, listed)
    for x, y, title, y_down in (
        ("rating_offence", "rating_defence", "Offence and defence, adjusted", False),
        ("impact_for_per60", "impact_against_per60", "Impact for and against while on the ice", True),
    ):
        if _has(regulars, x, y) and len(rows := regulars.dropna(subset=[x, y])) > 2:
            yield _two_way_chart(Chart(title, note), rows, x, y, y_down)


def _two_way_chart(chart: Chart, rows: pd.DataFrame, x: str, y: str, y_down: bool) -> Chart:
    """A whole roster is named; of a league, those furthest from the middle."""
    distance = ((rows[[x, y]] - rows[[x, y]].mean()) / rows[[x, y]].std()).pow(2).sum(axis=1)
    named = distance.rank(ascending=False, method="first") <= (_A_ROSTER if len(rows) <= _A_ROSTER else 24)
    points = pd.DataFrame(
        {"x": rows[x], "y": rows[y], "tip": rows["tip"], "square": rows["group"] == "defence"}
    )
    chart.caption = f"Up and to the right is better. Squares are defence. {chart.caption}"
    x_title, y_title = (f"{term(column).heading}, goals per 60" for column in (x, y))
    return draw_scatter(chart, points.assign(label=rows["short"].where(named, "")), x_title, y_title, y_down)


def _pair_charts(frame: pd.DataFrame) -> Iterator[Chart]:
    regulars, note = _regulars(frame)
    first, second = regulars["player1"], regulars["player2"]
    full = first + " + " + second
    pairs = _labelled(regulars, regulars.get("pair", full), full)
    columns, title = (
        (_FORECAST, "forecast") if _has(pairs, _FORECAST[0]) else (("impact_net_per60",), "net impact")
    )
    for kind, name in (("forwards", "forward pairs"), ("defence", "defence pairs"), ("", "pairs")):
        rows = pairs[pairs["kind"] == kind]
        yield from _ranking(f"Best and worst {name}, by {title}", note, rows, columns, 9, 5)
    most_used = pairs[pairs["kind"] != "mixed"].nlargest(14, "toi_seconds")
    remark = "What happened, without allowing for their company."
    yield from _ranking("The most-used pairs, by net impact", remark, most_used, ("impact_net_per60",), 14)
    if _has(pairs, "chemistry") and pairs["chemistry"].abs().max() >= 0.005:
        remark = f"{note} An interval that crosses zero is no clear evidence."
        yield from _ranking("Most and least chemistry", remark, pairs, _CHEMISTRY, 9, 5)
    if frame["team"].nunique() == 1 and _has(frame, "impact_net"):
        yield _team_grid(frame)


def _team_grid(frame: pd.DataFrame) -> Chart:
    swapped = {f"player{a}{rest}": f"player{b}{rest}" for a, b in ("12", "21") for rest in ("", "_position")}
    both = pd.concat([frame, frame.rename(columns=swapped)], ignore_index=True)
    players = both.groupby("player1")["toi_seconds"].sum().nlargest(22).index.tolist()
    if "player1_position" in both:
        defence = set(both.loc[both["player1_position"] == "D", "player1"])
        players.sort(key=defence.__contains__)
    both = both[both["player1"].isin(players) & both["player2"].isin(players)]
    row, column = (both[player].map(players.index) for player in ("player1", "player2"))
    # In goals, not per 60, so that a few lucky shifts stay pale.
    minutes, goals, below = both["toi_seconds"] / 60, both["impact_net"], row > column
    time, net = minutes.map("{:.0f}".format), goals.map(term("impact_net").show)
    cells = pd.DataFrame({"row": row, "column": column, "text": time.where(below, net), "plain": below})
    cells["shade"] = (minutes / minutes.max()).where(below, goals / (goals.abs().quantile(0.95) or 1))
    cells["tip"] = both["player1"] + " + " + both["player2"] + ": " + time + " min, net impact " + net
    caption = "Below the diagonal, minutes together. Above it, their net impact together, in goals."
    names = [surname(player) for player in players]
    names = [name if names.count(name) == 1 else full for name, full in zip(names, players, strict=True)]
    return draw_grid(Chart("Who plays with whom", caption), names, names, cells)


def _correlation_charts(frame: pd.DataFrame) -> Iterator[Chart]:
    known = frame.dropna(subset="r")
    for (basis, group), rows in known.groupby(["basis", "group"], sort=False, observed=True):
        (row, metrics), (column, measures) = pd.factorize(rows["metric"]), pd.factorize(rows["measure"])
        cells = pd.DataFrame({"row": row, "column": column, "shade": rows["r"].to_numpy(), "plain": False})
        cells["text"] = [f"{r:z.2f}".replace("0.", ".") for r in rows["r"]]
        cells["tip"] = [
            f"{one.metric} with {one.measure}: r = {one.r:.3f}, n = {one.n}" for one in rows.itertuples()
        ]
        caption = (
            "Correlation of each metric (rows) with each measure. toi, events and attempts are baselines."
        )
        title = f"{str(group).capitalize() or 'Skaters'}, {'per 60' if basis == 'per60' else basis}"
        yield draw_grid(Chart(title, caption), list(metrics), list(measures), cells)


def _action_charts(frame: pd.DataFrame) -> Iterator[Chart]:
    rows = frame.assign(label=frame["action"])
    yield from _ranking("What an action is worth", "", rows, ("mean_impact",), 30)


def _policy_charts(frame: pd.DataFrame) -> Iterator[Chart]:
    latest = frame[frame["season"] == frame["season"].iloc[-1]]
    title = f"Held-out NLL, {latest['season'].iloc[0]}"
    yield from _ranking(title, "", latest.assign(label=latest["reward"]), ("nll",), _LISTED)
