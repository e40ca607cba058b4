"""What the Markov game learned: rewards and values by situation, beside those of the rule reward."""

import pandas as pd

from hockeytui.errors import NotFitted
from hockeytui.filters import Filters
from hockeytui.queries.library import Library
from hockeytui.queries.seasons import labelled
from store.catalogue import SeasonEntry

GAME_MODELS = ("irl-dk", "irl", "rule")
SITUATION = ["lead", "advantage", "period", "region"]


def game_model(filters: Filters) -> str:
    """The chosen model if it has a Markov game, else IRL-DK."""
    return filters.model if filters.model in GAME_MODELS else GAME_MODELS[0]


def rewards_table(library: Library, filters: Filters) -> pd.DataFrame:
    """A row for each situation and action seen, from the acting team's side, home and away pooled."""
    entry, model = library.entries(filters)[-1], game_model(filters)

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
