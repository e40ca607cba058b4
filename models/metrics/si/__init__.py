"""Scoring impact (Routley and Schulte), the action values of the pairs paper."""

import numpy as np

from models.metrics import Metric, Run, Valuation
from models.metrics.si import sequence_graph as si
from models.metrics.si.walk import walk_of
from models.season import Season
from models.settings import Settings

_UNITS = {"shot": "shots on goal", "power-play": "power plays"}


def fit(season: Season, settings: Settings, run: Run) -> Valuation:
    walk = walk_of(season, settings.target)
    summary: dict[str, object] = {}
    history = None if settings.history in ("all", "auto") else int(settings.history)
    if settings.history == "auto":
        history, summary["held_out_error"] = si.best_history(walk)
    graph = si.solve_graph(walk, si.nodes_of(walk, history), np.ones(len(walk.game), bool))
    summary |= {"history_used": history or "all", "states": len(graph.q)}
    if settings.target != "goal":
        summary["caveat"] = f"SI's impacts are in {_UNITS[settings.target]} here, not in goals"
    impact = si.event_impacts(season, walk, graph)
    return Valuation(impact, season.event_types(), frames=si.graph_tables(walk, graph), summary=summary)


METRIC = Metric(
    "SI", "The change in who scores next, on a graph of play sequences", fit, uses=("history", "target")
)
