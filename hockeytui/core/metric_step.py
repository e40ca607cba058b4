"""Every metric as a step, and what is stored of its fit."""

from dataclasses import replace

import numpy as np
import pandas as pd

from hockeytui.core.filters import FILTERS
from hockeytui.core.identities import pair_identities, player_identities
from hockeytui.core.pooling import load_pool, pooled_seasons
from hockeytui.core.step import Context, Result, Step
from models.metrics import Valuation, get_metric
from models.season.box_score import box_score
from models.season.direct_impact import direct_impact
from models.season.on_ice import for_and_against, sum_over
from models.season.scope import Scope


def metric_step(name: str) -> Step:
    metric = get_metric(name)

    def run(context: Context) -> Result:
        pool = load_pool(context)
        valuation = metric.fit(pool.season, context.settings, context.run)
        return metric_result(context, valuation.of_events(pool.own_events))

    step = Step(metric.label, run, metric.version, metric.uses, slow=metric.slow)
    return replace(step, reads=pooled_seasons) if "pool" in metric.uses else step


def metric_result(context: Context, valuation: Valuation) -> Result:
    frames = dict(valuation.frames)
    if valuation.impact is not None:
        frames["events"] = pd.DataFrame({"impact": valuation.impact, "action": valuation.action})
    if valuation.choice is not None:
        frames["events"]["choice"] = valuation.choice
    if valuation.scores is not None:
        frames["scores"] = valuation.scores
    if not context.entry.as_of:  # such a fit is not stored, so no view serves it
        frames |= _totals_for_sql(context, valuation)
    return Result(frames, valuation.summary)


def _totals_for_sql(context: Context, valuation: Valuation) -> dict[str, pd.DataFrame]:
    """Season totals by strength, which the documented SQL views serve."""
    season = context.season
    on_ice = context.on_ice
    impact = valuation.impact
    ledger = pd.DataFrame(
        {"toi_seconds": season.sides.seconds, "impact_for": np.nan, "impact_against": np.nan}
    )
    if impact is not None:
        ledger["impact_for"], ledger["impact_against"] = for_and_against(season, impact)
    who = player_identities(season)
    pair_names = pair_identities(on_ice, who)[["team", "player1_id", "player2_id", "kind"]]
    timed = on_ice.players.sum(axis=1) > 0
    players = []
    pairs = []
    for strength in FILTERS["strength"].choices:
        scope = Scope(strength)
        units = on_ice.by_unit(ledger, scope.sides(season))
        while_on_ice = sum_over(on_ice.players, units)
        while_on_ice.loc[~timed] = np.nan
        counts = box_score(season, scope)[["games", "goals", "assists"]]
        table = pd.concat([who[["player_id", "name", "team", "position"]], counts, while_on_ice], axis=1)
        table = table.assign(
            strength=strength, direct_impact=direct_impact(season, scope, impact, valuation.scores)
        )
        players.append(table[table["position"] != "G"])
        together = pd.concat([pair_names, sum_over(on_ice.pairs, units)], axis=1).assign(strength=strength)
        pairs.append(together[together["toi_seconds"] > 0])
    return {"players": pd.concat(players), "pairs": pd.concat(pairs)}
