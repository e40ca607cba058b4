"""Plus-minus, by the NHL's rule."""

from models.metrics import Metric, Run, Valuation
from models.season import Season
from models.settings import Settings


def fit(season: Season, settings: Settings, run: Run) -> Valuation:
    import pandas as pd

    from models.season.box_score import penalty_shot_goals, plus_minus_goals
    from models.season.on_ice import for_and_against
    from models.season.player_scores import require_lineups, sum_by_player_game

    require_lineups(season, "Plus-minus")
    scored, conceded = for_and_against(season, plus_minus_goals(season))
    on_ice = sum_by_player_game(season, score=scored - conceded)
    alone = penalty_shot_goals(season) & (season.events["player"].to_numpy() >= 0)
    shooters = season.events.loc[alone, ["game", "player", "home"]]
    shooters = shooters.assign(strength=season.event_strength[alone], score=1).astype(on_ice.dtypes)
    both = pd.concat([on_ice, shooters])
    scores = both.groupby(["game", "player", "home", "strength"], as_index=False, sort=False).sum()
    return Valuation(scores=scores)


METRIC = Metric(
    "+/-",
    "Goals for minus goals against while on the ice, without power-play goals; +1 for a penalty-shot goal",
    fit,
    values_actions=False,
)
