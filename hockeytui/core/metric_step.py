"""Every metric as a step, and what is stored of its fit."""

from dataclasses import replace

import numpy as np
import pandas as pd

from hockeytui.core.games import Games
from hockeytui.core.pooling import load_pool, pooled_seasons
from hockeytui.core.step import Context, Result, Step
from models.metrics import Valuation, get_metric
from models.season import STRENGTHS, Season
from models.season.direct_impact import DirectImpact
from models.season.on_ice import for_and_against
from models.season.scope import Scope

_STRENGTHS_OF_THE_VIEWS = ("all", "5v5", "pp", "sh")
_ON_ICE_TOTALS = ("toi_seconds", "impact_for", "impact_against")


def metric_step(name: str) -> Step:
    metric = get_metric(name)

    def run(context: Context) -> Result:
        pool = load_pool(context)
        valuation = metric.fit(pool.season, context.settings, context.run)
        return _result(context, valuation.of_events(pool.own_events))

    step = Step(metric.label, run, metric.version, metric.uses, slow=metric.slow)
    return replace(step, reads=pooled_seasons) if "pool" in metric.uses else step


def _result(context: Context, valuation: Valuation) -> Result:
    frames = dict(valuation.frames)
    if valuation.impact is not None:
        frames["events"] = pd.DataFrame({"impact": valuation.impact, "action": valuation.action})
    if valuation.choice is not None:
        frames["events"]["choice"] = valuation.choice
    if valuation.scores is not None:
        frames["scores"] = valuation.scores
    if not context.entry.is_hypothetical:  # such a fit is not stored, so no view serves it
        frames |= _totals_for_sql(context.games, valuation)
    return Result(frames, valuation.summary)


def _totals_for_sql(games: Games, valuation: Valuation) -> dict[str, pd.DataFrame]:
    """Season totals by strength, which the documented SQL views serve."""
    on_ice = games.on_ice
    season = on_ice.season
    by_unit = _unit_totals(season, valuation.impact)
    direct = DirectImpact(season, valuation.impact, valuation.scores)
    who = games.players[["player_id", "name", "team", "position"]]
    pair_names = games.pairs[["team", "player1_id", "player2_id", "kind"]]
    timed = on_ice.players.sum(axis=1) > 0
    players = []
    pairs = []
    for strength in _STRENGTHS_OF_THE_VIEWS:
        scope = Scope(strength)
        situations = scope.situations(season)
        units = by_unit[scope.strengths].sum(axis=0)
        while_on_ice = np.where(timed[:, None], on_ice.players @ units, np.nan)
        table = who.assign(
            strength=strength,
            games=games.box_score.games(situations)["games"],
            **games.box_score.within(situations, ("goals", "assists")),
            **dict(zip(_ON_ICE_TOTALS, while_on_ice.T, strict=True)),
            direct_impact=direct.within(scope).whole,
        )
        players.append(table[table["position"] != "G"])
        together = dict(zip(_ON_ICE_TOTALS, (on_ice.pairs @ units).T, strict=True))
        pairs.append(pair_names.assign(strength=strength, **together)[together["toi_seconds"] > 0])
    return {"players": pd.concat(players), "pairs": pd.concat(pairs)}


def _unit_totals(season: Season, impact: np.ndarray | None) -> np.ndarray:
    """(strengths, U, 3) the _ON_ICE_TOTALS. Without an `impact` (E,), only the time is known."""
    sides = season.sides
    n_units = len(season.units)
    cell = sides.strength.astype(int) * n_units + sides.unit
    totals = np.full((len(STRENGTHS) * n_units, len(_ON_ICE_TOTALS)), np.nan)
    impacts = () if impact is None else for_and_against(season, impact)
    for column, values in enumerate([sides.seconds, *impacts]):
        totals[:, column] = np.bincount(cell, values, len(totals))
    return totals.reshape(len(STRENGTHS), n_units, len(_ON_ICE_TOTALS))
