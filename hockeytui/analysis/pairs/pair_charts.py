"""The charts of the pairs table."""

from collections.abc import Iterator

import pandas as pd

from hockeytui.analysis.common.rankings import ranking, with_labels, worth_ranking
from hockeytui.core.charts import Chart, HeatMap, charts_from, has_values
from hockeytui.core.glossary import term
from hockeytui.core.text import surname

_BEST = 9
_WORST = 5
_MOST_USED = 14
_SKATERS_IN_GRID = 22
_VISIBLE_CHEMISTRY = 0.005  # anything less shows as 0.00
_KIND_NAMES = {"forwards": "forward pairs", "defence": "defence pairs", "": "pairs"}
_SWAPPED = {
    "player1": "player2",
    "player2": "player1",
    "player1_position": "player2_position",
    "player2_position": "player1_position",
}


@charts_from("player1", "player2", "team", "kind", "toi_seconds", unless=("player3",))
def pair_charts(frame: pd.DataFrame) -> Iterator[Chart]:
    established, note = worth_ranking(frame)
    full_names = established["player1"] + " + " + established["player2"]
    pairs = with_labels(established, established.get("pair", full_names), full_names)
    yield from _best_and_worst(pairs, note)

    most_used = pairs[pairs["kind"] != "mixed"].nlargest(_MOST_USED, "toi_seconds")
    yield from ranking(
        "The most-used pairs, by net impact",
        most_used,
        "impact_net_per60",
        best=_MOST_USED,
        note="What happened, without allowing for their company.",
    )
    if has_values(pairs, "chemistry") and pairs["chemistry"].abs().max() >= _VISIBLE_CHEMISTRY:
        yield from ranking(
            "Most and least chemistry",
            pairs,
            "chemistry",
            best=_BEST,
            worst=_WORST,
            bounds=("chemistry_low", "chemistry_high"),
            note=f"{note} An interval that crosses zero is no clear evidence.",
        )
    if frame["team"].nunique() == 1 and has_values(frame, "impact_net"):
        yield _team_grid(frame)


def _best_and_worst(pairs: pd.DataFrame, note: str) -> Iterator[Chart]:
    """By their forecast, or by net impact where there is none."""
    forecast = has_values(pairs, "projected_net_per60")
    for kind, name in _KIND_NAMES.items():
        yield from ranking(
            f"Best and worst {name}, by {'forecast' if forecast else 'net impact'}",
            pairs[pairs["kind"] == kind],
            "projected_net_per60" if forecast else "impact_net_per60",
            best=_BEST,
            worst=_WORST,
            bounds=("projected_low", "projected_high") if forecast else None,
            note=note,
        )


def _team_grid(pairs: pd.DataFrame) -> HeatMap:
    both_ways = pd.concat([pairs, pairs.rename(columns=_SWAPPED)], ignore_index=True)
    players = both_ways.groupby("player1")["toi_seconds"].sum().nlargest(_SKATERS_IN_GRID).index.tolist()
    if "player1_position" in both_ways:
        defence = set(both_ways.loc[both_ways["player1_position"] == "D", "player1"])
        players.sort(key=lambda player: player in defence)
    shown = both_ways[both_ways["player1"].isin(players) & both_ways["player2"].isin(players)]

    row = shown["player1"].map(players.index)
    column = shown["player2"].map(players.index)
    below = row > column
    minutes = shown["toi_seconds"] / 60
    goals = shown["impact_net"]  # not per 60, so that a few lucky shifts stay pale
    time = minutes.map("{:.0f}".format)
    net = goals.map(term("impact_net").show)
    cells = pd.DataFrame({"row": row, "column": column, "text": time.where(below, net), "plain": below})
    cells["shade"] = (minutes / minutes.max()).where(below, goals / (goals.abs().quantile(0.95) or 1))
    cells["tip"] = shown["player1"] + " + " + shown["player2"] + ": " + time + " min, net impact " + net

    surnames = [surname(player) for player in players]
    names = [
        name if surnames.count(name) == 1 else full for name, full in zip(surnames, players, strict=True)
    ]
    caption = "Below the diagonal, minutes together. Above it, their net impact together, in goals."
    return HeatMap("Who plays with whom", caption, names, names, cells)
