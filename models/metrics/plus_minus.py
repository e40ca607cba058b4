"""Plus-minus, by the NHL's rule."""

from models.metrics import Metric, Run, Valuation
from models.season import Season
from models.settings import Settings


def fit(season: Season, settings: Settings, run: Run) -> Valuation:
    from models.box_score import plus_minus_goals
    from models.on_ice import for_and_against
    from models.player_scores import require_lineups, sum_by_player_game

    require_lineups(season, "Plus-minus")
    scored, conceded = for_and_against(season, plus_minus_goals(season))
    return Valuation(scores=sum_by_player_game(season, score=scored - conceded))


METRIC = Metric(
    "+/-",
    "Goals for minus goals against while on the ice, without power-play goals and penalty shots",
    fit,
    values_actions=False,
)
