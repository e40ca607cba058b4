"""Correlations of each fitted model and the null baselines with the 14 success measures."""

from dataclasses import replace

import pandas as pd

from hockeytui.filters import Filters
from hockeytui.queries.library import Library, labelled
from hockeytui.queries.players import all_players
from models.metrics import metric_names
from models.on_ice import per60

MEASURES = {
    name: name for name in ("assists", "goals", "gwg", "shg", "ppg", "shots", "points", "shp", "ppp", "pim")
}
MEASURES |= {"gp": "games", "fow": "faceoff_pct", "p_per_gp": "p_per_gp", "shifts_per_gp": "shifts_per_gp"}


def correlations_table(library: Library, filters: Filters) -> pd.DataFrame:
    entries = library.entries(filters)
    fitted = [library.fits(entry) for entry in entries]
    models = [name for name in metric_names() if all(fits.get(name, (None, False))[1] for fits in fitted)]
    players = all_players(library, filters).set_index("player_id")
    players["p_per_gp"] = players["points"] / players["games"]
    metrics = {
        name: all_players(library, replace(filters, model=name)).set_index("player_id")["direct_impact"]
        for name in models
    } | {"toi": players["toi_seconds"], "events": players["events"], "attempts": players["attempts"]}
    rows = []
    for group, members in players.groupby("group"):
        for basis in ("totals", "per60"):
            for metric, values in metrics.items():
                values = values.reindex(members.index)
                values = per60(values, members["toi_seconds"]) if basis == "per60" else values
                for measure, column in MEASURES.items():
                    both = pd.concat([values, members[column]], axis=1, keys=["x", "y"]).dropna()
                    rows.append(
                        (group, basis, metric, measure, both.corr(filters.method).iloc[0, 1], len(both))
                    )
    return labelled(pd.DataFrame(rows, columns=["group", "basis", "metric", "measure", "r", "n"]), entries)
