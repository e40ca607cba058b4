"""The fits of a season: which are current, and how runs with different settings compare."""

import numpy as np
import pandas as pd

from hockeytui.core.errors import QueryError
from hockeytui.core.filters import Filters
from hockeytui.core.freshness import get_step
from hockeytui.core.library import Library
from hockeytui.core.seasons import labelled
from models.season.positions import groups_of_players
from models.settings import describe_settings
from store.db.fits import Fit, list_fits


def steps_table(library: Library, filters: Filters) -> pd.DataFrame:
    entry = library.entries(filters)[-1]
    rows = [
        (
            name,
            get_step(name).label,
            current,
            fit.seconds,
            describe_settings(fit.settings),
            _describe_summary(fit),
        )
        for name, (fit, current) in library.fits(entry).items()
    ]
    columns = ["step", "step_label", "current", "fit_seconds", "settings", "summary"]
    return labelled(pd.DataFrame(rows, columns=columns), [entry])


def _describe_summary(fit: Fit) -> str:
    plain = {name: value for name, value in fit.summary.items() if isinstance(value, str | int | float)}
    return ", ".join(
        f"{name.replace('_', ' ')} {f'{value:.5g}' if isinstance(value, float) else value}"
        for name, value in plain.items()
    )


def objective_curve(library: Library, filters: Filters) -> list[float]:
    """The optimiser's progress in the chosen model's fit, or else in IRL-DK's."""
    entry = library.entries(filters)[-1]
    curves = (library.stored(entry, name, "progress") for name in (filters.model, "irl-dk"))
    return next((curve["objective"].tolist() for curve in curves if curve is not None), [])


def _runs(library: Library, filters: Filters, name: str) -> list[Fit]:
    with library.open() as db:
        return [fit for fit in list_fits(db, library.entries(filters)[-1].id) if fit.name == name]


def _ranked(library: Library, fit: Fit, strength: str) -> pd.DataFrame:
    totals = library.frame(fit, "players")
    if totals is None:
        raise QueryError("This run has no players.")
    totals = totals[totals["strength"] == strength].astype({"direct_impact": float, "assists": float})
    totals = totals.assign(group=groups_of_players(totals["position"]))
    return totals.assign(rank=totals.groupby("group")["direct_impact"].rank(method="min", ascending=False))


def _held_out_scores(library: Library, fit: Fit, comparisons: list[Fit]) -> dict[str, float]:
    """The fit's NLL and MHD, if rewards were compared on the same games with the same settings."""
    found = {}
    for other in comparisons:
        same_settings = all(fit.settings.get(name, value) == value for name, value in other.settings.items())
        if not same_settings or other.revision != fit.revision:
            continue
        scores = library.frame(other, "policies")
        if scores is not None:
            for row in scores[scores["reward"] == fit.name].to_dict("records"):
                found = {"nll": row["nll"], "mhd": row["mhd"]}
    return found


def runs_table(library: Library, filters: Filters) -> pd.DataFrame:
    """The kept runs of the chosen model, newest first."""
    runs = _runs(library, filters, filters.model)
    comparisons = _runs(library, filters, "policies")
    rows = []
    latest = _ranked(library, runs[0], "all").set_index("player_id")["direct_impact"] if runs else None
    for age, fit in enumerate(runs):
        players = _ranked(library, fit, "all").set_index("player_id")
        row = {"run": "latest" if age == 0 else f"{age} before", "beta": fit.summary.get("beta", np.nan)}
        row |= _held_out_scores(library, fit, comparisons)
        for group in ("forwards", "defence"):
            members = players[players["group"] == group]
            both = pd.concat([members["direct_impact"], members["goals"] + members["assists"]], axis=1)
            row[f"r_points_{group}"] = both.corr().iloc[0, 1]
        row["r_latest"] = pd.concat([players["direct_impact"], latest], axis=1).corr("spearman").iloc[0, 1]
        rows.append(row | {"settings": describe_settings(fit.settings)})
    return labelled(pd.DataFrame(rows), library.entries(filters)[-1:], model=filters.model)


def ranking_changes(library: Library, filters: Filters) -> pd.DataFrame:
    """Each player's direct impact and rank in the latest run and the one before; empty without two runs."""
    runs = _runs(library, filters, filters.model)
    if len(runs) < 2:
        return pd.DataFrame()
    latest, before = (_ranked(library, fit, filters.strength) for fit in runs[:2])
    before = before[["player_id", "direct_impact", "rank"]].set_index("player_id").add_prefix("previous_")
    table = latest[["player_id", "name", "team", "position", "group", "direct_impact", "rank"]].join(
        before, on="player_id"
    )
    table = table.assign(rank_change=table["previous_rank"] - table["rank"]).sort_values(
        "direct_impact", ascending=False
    )
    return labelled(table, library.entries(filters)[-1:], model=filters.model, strength=filters.strength)
