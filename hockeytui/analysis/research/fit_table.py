"""The table `fit`: how well each reward imitates held-out games."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from hockeytui.analysis.common.rankings import ranking
from hockeytui.core.charts import Chart, charts_from
from hockeytui.core.errors import NotFitted
from hockeytui.core.filters import Filters
from hockeytui.core.glossary import Term
from hockeytui.core.library import Library
from hockeytui.core.seasons import labelled
from hockeytui.core.table import Table

_SETTINGS = ("gamma", "kernel_weight", "regions", "seed", "sigma")
_DETAILS = ("goal_weight", "predicts_shots", "predicts_goals", "states")
_POLICY_TYPES = {
    "converged": "boolean",
    "iterations": "Int64",
    "nll": "float",
    "mhd": "float",
    "mhd_floor": "float",
}


def fit_table(library: Library, filters: Filters) -> pd.DataFrame:
    """Held-out NLL and MHD of each reward and reference policy, for each chosen season."""
    parts = []
    for entry in library.entries(filters):
        if (policies := library.stored(entry, "policies", "policies")) is None:
            raise NotFitted("policies", str(entry.key))
        fit, _ = library.fits(entry)["policies"]
        table = policies.drop(columns="rank").astype(_POLICY_TYPES)
        table = table.assign(**{name: fit.settings.get(name) for name in _SETTINGS})
        # The details include the λ and the regions that were used, where the fit chose them.
        details = library.stored(entry, "policies", "policy_details")
        table = table.assign(**dict.fromkeys(_DETAILS, np.nan) | ({} if details is None else dict(details)))
        parts.append(labelled(table.rename(columns={"kernel_weight": "lambda"}), [entry]))
    return pd.concat(parts, ignore_index=True)


_TERMS = {
    "reward": Term(
        "Policy",
        "text",
        "A reward, or a reference policy: uniform, action frequencies, frequencies by state (observed), "
        "or habits with no reward.",
    ),
    "nll": Term(
        "NLL", ".3f", "Negative log-likelihood of held-out actions, in nats per decision. Lower is better."
    ),
    "mhd": Term(
        "MHD",
        ".2f",
        "Modified Hausdorff distance between real and simulated ten-play paths, in feet. Lower is better.",
    ),
    "mhd_floor": Term("Floor", ".2f", "The same distance between two sets of real paths, in feet."),
    "decisions": Term("Decisions", "count", "Actions in the held-out games."),
    "unseen": Term(
        "Unseen", "count", "Held-out actions that were never taken in their state in the other games."
    ),
    "beta": Term("β", ".1f", "The inverse temperature of the soft policy, per goal."),
    "goal_weight": Term("Goal", "+.1f", "The reward's weight on a goal, in the policy's log odds."),
    "predicts_shots": Term(
        "r shots", ".3f", "With passes: how held-out values correlate with the shots that follow."
    ),
    "predicts_goals": Term(
        "r goals", ".3f", "With passes: how held-out values correlate with the goals that follow."
    ),
    "states": Term("States", "count", "How many states of play the model has."),
    "iterations": Term("Steps", "count", "Iterations of the optimiser."),
    "converged": Term("Converged", "flag", "Whether the optimiser met its tolerance."),
    "gamma": Term("γ", "g", "The discount per event."),
    "lambda": Term("λ", "g", "The weight of IRL-DK's kernel term."),
    "sigma": Term("σ", "g", "The width of IRL-DK's kernel."),
    "regions": Term("Regions", "text", "How the rink is divided."),
    "seed": Term("Seed", ".0f", "The seed of everything that is sampled."),
}


def _warnings(library: Library, filters: Filters) -> Iterator[str]:
    table = fit_table(library, filters)
    if table["nll"].isna().any():
        yield "Every fifth game is held out, so fewer than five are too few to score."
    elif (table["regions"] != "nine").any():
        yield "Without passes, β mostly records that attempts are the commonest action: compare with habit."


@charts_from("season", "reward", "nll")
def _charts(frame: pd.DataFrame) -> Iterator[Chart]:
    season = frame["season"].iloc[-1]
    latest = frame[frame["season"] == season]
    return ranking(f"Held-out NLL, {season}", latest.assign(label=latest["reward"]), "nll", best=12)


TABLE = Table(
    "Held-out fit",
    "How well each reward and reference policy imitates games that it was not fitted to",
    fit_table,
    shown=(
        *("reward", "nll", "mhd", "mhd_floor", "beta", "goal_weight", "lambda", "states"),
        *("iterations", "converged", "unseen", "decisions"),
    ),
    warnings=_warnings,
    needs=("policies",),
    terms=_TERMS,
    charts=_charts,
)
