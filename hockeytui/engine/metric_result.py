"""What is stored of a metric's fit."""

import numpy as np
import pandas as pd

from hockeytui.engine.steps import Context, Result
from hockeytui.filters import FILTER_FIELDS
from hockeytui.queries.roster import pair_identities, player_identities
from models.box_score import box_score
from models.direct import direct_impact
from models.metrics import Valuation
from models.on_ice import for_and_against, sum_over
from models.scope import Scope


def metric_result(context: Context, valuation: Valuation) -> Result:
    frames = dict(valuation.frames)
    if valuation.impact is not None:
        frames["events"] = pd.DataFrame({"impact": valuation.impact, "action": valuation.action})
    if valuation.scores is not None:
        frames["scores"] = valuation.scores
    return Result(frames | _totals_for_sql(context, valuation), valuation.summary)


def _totals_for_sql(context: Context, valuation: Valuation) -> dict[str, pd.DataFrame]:
    """Season totals by strength, which the documented SQL views serve."""
    season, lineups, impact = context.season, context.lineups, valuation.impact
    ledger = pd.DataFrame(
        {"toi_seconds": season.sides.seconds, "impact_for": np.nan, "impact_against": np.nan}
    )
    if impact is not None:
        ledger["impact_for"], ledger["impact_against"] = for_and_against(season, impact)
    who = player_identities(season)
    pair_names = pair_identities(lineups, who)[["team", "player1_id", "player2_id", "kind"]]
    timed = lineups.players.sum(axis=1) > 0
    players, pairs = [], []
    for strength in FILTER_FIELDS["strength"].metadata["choices"]:
        scope = Scope(strength)
        units = lineups.by_unit(ledger, scope.sides(season))
        on_ice = sum_over(lineups.players, units)
        on_ice.loc[~timed] = np.nan
        counts = box_score(season, scope)[["games", "goals", "assists"]]
        table = pd.concat([who[["player_id", "name", "team", "position"]], counts, on_ice], axis=1)
        table = table.assign(
            strength=strength, direct_impact=direct_impact(season, scope, impact, valuation.scores)
        )
        players.append(table[table["position"] != "G"])
        together = pd.concat([pair_names, sum_over(lineups.pairs, units)], axis=1).assign(strength=strength)
        pairs.append(together[together["toi_seconds"] > 0])
    return {"players": pd.concat(players), "pairs": pd.concat(pairs)}
