"""What the Markov game learned: rewards and values by situation, beside those of the rule reward."""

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


def game_model(filters: Filters) -> str:
    """The chosen model if it has a Markov game, else IRL-DK."""
    return filters.model if filters.model in GAME_MODELS else GAME_MODELS[0]


def rewards_table(library: Library, filters: Filters) -> pd.DataFrame:
    """A row for each situation and action seen, from the acting team's side, home and away pooled."""
    entry = library.entries(filters)[-1]
    model = game_model(filters)

    def compute() -> pd.DataFrame:
        rule = _situations(library, entry, "rule")[["state_reward", "state_value", "q"]].add_prefix("rule_")
        return labelled(_situations(library, entry, model).join(rule).reset_index(), [entry], model=model)

    return library.cached(filters, "rewards", compute)


def _situations(library: Library, entry: SeasonEntry, model: str) -> pd.DataFrame:
    states, choices = (library.stored(entry, model, name) for name in ("states", "action_values"))
    if states is None or choices is None:
        raise NotFitted(model, str(entry.key))
    rows = choices.merge(states.rename(columns={"manpower": "advantage"}), on="state")
    rows = rows.astype(dict.fromkeys(SITUATION[:3], int)).assign(weighted=rows["q"] * rows["count"])
    table = rows.groupby([*SITUATION, "action"]).agg(
        count=("count", "sum"), state_reward=("reward", "first"), weighted=("weighted", "sum")
    )
    totals = table.groupby(SITUATION)[["weighted", "count"]].transform("sum")
    table = table.assign(
        state_value=totals["weighted"] / totals["count"], q=table["weighted"] / table["count"]
    )
    return table.drop(columns="weighted")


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
