"""The goal impact metric (Liu and Schulte). It needs PyTorch, the optional extra `deep`."""

from models.errors import ModelError
from models.metrics import Metric, Run, Valuation
from models.season import Season
from models.settings import Settings


def fit(season: Season, settings: Settings, run: Run) -> Valuation:
    try:
        import torch  # noqa: F401
    except ImportError as error:
        raise ModelError(
            "GIM needs PyTorch. In your clone of hockeytui, run: pip install '.[deep]'"
        ) from error
    from models.metrics.gim.q_network import value_actions

    return value_actions(season, settings.seed, run)


METRIC = Metric(
    "GIM", "The change in who scores next, by a recurrent Q-network", fit, uses=("seed",), slow=True
)
