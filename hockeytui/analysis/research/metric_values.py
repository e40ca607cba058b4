"""Every fitted metric and null baseline side by side, a row for each skater."""

from dataclasses import replace
from typing import NamedTuple

import pandas as pd

from hockeytui.analysis.players.players_table import all_players
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.measures import Summed, pool
from hockeytui.core.season_view import SeasonView
from hockeytui.core.selection import select_rows
from models.metrics import get_metric, metric_names
from models.season.direct_impact import direct_impact
from models.season.on_ice import per60
from models.season.scope import Scope

NULLS = {"toi": "Ice time", "events": "Events", "attempts": "Attempts"}
UNGROUPED = "skaters"  # the one group of a league that gives no positions
_OTHER_LABELS = {
    "goals": "Goal difference",
    "corsi": "Corsi",
    "projected": "Projected",
    "ratings": "Ratings",
    "elo": "Elo",
    "home-ice": "Home ice",
    "market": "Market",
    "irl-dk-fine": "IRL-DK, fine regions",
    "irl-dk-six": "IRL-DK, six regions",
    "si-goal": "SI, next goal",
    "si-shot": "SI, next shot",
    "si-power-play": "SI, next power play",
}
_PAPER_ORDER = ["plus-minus", "vaep", "war", "eg", "si", "gim", "irl", "irl-dk"]
# The paper's 14 measures in its order, and the column of the players table for each.
MEASURES = {
    "assists": "assists", "gp": "games", "goals": "goals", "gwg": "gwg", "shg": "shg", "ppg": "ppg",
    "shots": "shots", "points": "points", "shp": "shp", "ppp": "ppp", "fow": "faceoff_pct",
    "p_per_gp": "p_per_gp", "shifts_per_gp": "shifts_per_gp", "pim": "pim",
}  # fmt: skip
_COUNTED = ["assists", "goals", "gwg", "shg", "ppg", "shots", "points", "shp", "ppp", "pim"]


class Comparison(NamedTuple):
    """Frames with the same rows. The dictionaries are by basis: totals or per60."""

    players: pd.DataFrame
    metrics: dict[str, pd.DataFrame]
    measures: dict[str, pd.DataFrame]


def metric_labels() -> dict[str, str]:
    """A heading for every value of a `metric` column."""
    return {name: get_metric(name).label for name in metric_names()} | NULLS | _OTHER_LABELS


def fitted_metrics(view: SeasonView) -> list[str]:
    """Those fitted to the view's games: the paper's in its order, then the rest."""
    known = metric_names()
    return [name for name in dict.fromkeys(_PAPER_ORDER + known) if name in known and name in view.fits]


def compared_players(library: Library, filters: Filters) -> pd.DataFrame:
    """The players within the team, kind and least ice time. A search does not narrow a correlation."""
    players = all_players(library, filters)
    if (players["group"] == "").all():
        players = players.assign(group=UNGROUPED)
    return select_rows(library, players, replace(filters, player=None, search=None, watched=False))


def comparison(library: Library, filters: Filters) -> Comparison:
    """Per 60, counts become rates on both sides, and the ice-time null becomes ice time per game."""
    key = "metric values", filters.scope
    players = compared_players(library, filters).set_index("player_id")
    totals, timed = (
        sums.reindex(players.index) for sums in library.cached(filters, key, lambda: _sums(library, filters))
    )
    seconds = players["toi_seconds"]
    models = list(totals.columns)
    measures = players.assign(p_per_gp=players["points"] / players["games"])[list(MEASURES.values())]
    measures = measures.set_axis(list(MEASURES), axis=1).astype(float)
    rates = timed.apply(per60, seconds=seconds) if len(timed) else timed
    nulls = ["events", "attempts"]
    return Comparison(
        players,
        {
            "totals": pd.concat([totals, seconds.rename("toi"), players[nulls]], axis=1),
            "per60": pd.concat(
                [rates[models], (seconds / timed["games"]).rename("toi"), rates[nulls]], axis=1
            ),
        },
        {"totals": measures, "per60": measures.assign(**{name: rates[name] for name in _COUNTED})},
    )


def _sums(library: Library, filters: Filters) -> tuple[pd.DataFrame, pd.DataFrame]:
    """By player id: each metric's total, and the same with the counts over games with ice time."""
    totals = []
    timed = []
    for view in library.views(filters):
        ids = view.players[["player_id"]]
        counts = view.box_score.table(filters.scope, timed=True)
        totals.append(Summed(ids, _direct(view, filters.scope, timed=False)))
        timed.append(Summed(ids, pd.concat([_direct(view, filters.scope, timed=True), counts], axis=1)))
    # A total over only some of the pooled seasons would mislead.
    models = [name for name in totals[0].sums.columns if all(name in part.sums for part in totals)]
    who, total = pool(totals, ["player_id"])
    in_timed_games = pool(timed, ["player_id"]).sums
    return total[models].set_axis(who["player_id"]), in_timed_games.set_axis(who["player_id"])


def _direct(view: SeasonView, scope: Scope, timed: bool) -> pd.DataFrame:
    columns = {}
    for name in fitted_metrics(view):
        scores = view.frame(name, "scores")
        columns[name] = pd.Series(direct_impact(view.season, scope, view.impact_of(name), scores, timed))
    return pd.DataFrame(columns)
