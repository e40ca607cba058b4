"""What the Markov game learned: rewards and values by situation, beside those of the rule reward."""

import numpy as np
import pandas as pd

from hockeytui.core.errors import NotFitted
from hockeytui.core.filters import Filters
from hockeytui.core.glossary import Term
from hockeytui.core.library import Library
from hockeytui.core.seasons import labelled
from hockeytui.core.table import CHOSEN_MODEL, Table
from store.db.catalogue import SeasonEntry

GAME_MODELS = ("irl-dk", "irl", "rule")
SITUATION = ["lead", "advantage", "period", "region"]
_ROW = [*SITUATION, "action"]
_OF_THE_RULE = {name: f"rule_{name}" for name in ("state_reward", "state_value", "q")}
_SHARES = ["chosen_pct", "success_pct"]


def game_model(filters: Filters) -> str:
    """The chosen model if it has a Markov game, else IRL-DK."""
    return filters.model if filters.model in GAME_MODELS else GAME_MODELS[0]


def rewards_table(library: Library, filters: Filters) -> pd.DataFrame:
    """A row for each situation and action seen, from the acting team's side, home and away pooled."""
    entry = library.entries(filters)[-1]
    model = game_model(filters)

    def compute() -> pd.DataFrame:
        learned = _situations(library, entry, model)
        rule = _situations(library, entry, "rule")[[*_ROW, *_OF_THE_RULE]].rename(columns=_OF_THE_RULE)
        table = learned.merge(rule, how="left", on=_ROW)
        return labelled(table[[*table.columns.drop(_SHARES), *_SHARES]], [entry], model=model)

    return library.cached(filters, "rewards", compute)


def _situations(library: Library, entry: SeasonEntry, model: str) -> pd.DataFrame:
    states, choices = (library.stored(entry, model, name) for name in ("states", "action_values"))
    if states is None or choices is None:
        raise NotFitted(model, str(entry.key))
    successes = library.stored(entry, model, "successes")
    rows = choices.assign(success=np.nan) if successes is None else choices.merge(successes)
    rows = rows.merge(states.rename(columns={"manpower": "advantage"}), on="state")
    # What the states do not know is unknown here too.
    rows = rows.astype(dict.fromkeys(SITUATION[:3], "Int64"))
    rows = rows.assign(q=rows["q"] * rows["count"], value=rows["value"] * rows["count"])
    table = rows.groupby(_ROW, dropna=False).agg(
        count=("count", "sum"),
        state_reward=("reward", "first"),
        state_value=("value", "sum"),
        q=("q", "sum"),
        success=("success", "mean"),
    )
    table = table.reset_index()
    totals = table.groupby(SITUATION, dropna=False)[["state_value", "count"]].transform("sum")
    return table.assign(
        state_value=totals["state_value"] / totals["count"],
        q=table["q"] / table["count"],
        chosen_pct=100 * table["count"] / totals["count"],
        success_pct=100 * table["success"],
    ).drop(columns="success")


_TERMS = {
    "advantage": Term("Men", "+.0f", "+1 on the power play, 0 at even strength, -1 short-handed."),
    "region": Term("Region", "text", "Where the acting team has the puck, as it attacks to the right."),
    "state_reward": Term(
        "Reward",
        "+.4f",
        "What the acting team earns in this situation, in goals; its opponent loses as much.",
    ),
    "state_value": Term("V", "+.4f", "Expected discounted reward from this situation, in goals."),
    "q": Term("Q", "+.4f", "Expected discounted reward of this action in this situation, in goals."),
    "chosen_pct": Term("Made%", ".1f", "How often players make this choice here, in percent."),
    "success_pct": Term(
        "Works%",
        ".1f",
        "With passes: the estimated chance that the pass arrives or the shot scores, in percent.",
    ),
    "rule_state_reward": Term(
        "Rule reward", "+.4f", "The rule reward, in goals: 0 in every situation, as only goals count."
    ),
    "rule_state_value": Term("Rule V", "+.4f", "V under the rule reward, in goals."),
    "rule_q": Term("Rule Q", "+.4f", "Q under the rule reward, in goals."),
}

TABLE = Table(
    "Rewards",
    "Rewards and values in each situation, beside those of the rule reward",
    rewards_table,
    shown=(
        *("region", "action", "count", "state_reward", "state_value", "q", "rule_state_value", "rule_q"),
        *("lead", "advantage", "period"),
    ),
    needs=(CHOSEN_MODEL, "irl-dk", "rule"),
    terms=_TERMS,
)
