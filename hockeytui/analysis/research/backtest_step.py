"""The fair test. It fits every metric three times over, so it runs only when asked for."""

from dataclasses import fields
from typing import Any

from sqlite_utils import Database

from hockeytui.core.freshness import latest_fits
from hockeytui.core.step import Context, Result, Step
from models.metrics import get_metric, metric_names
from models.settings import Settings
from store.db.catalogue import SeasonEntry


def tested_metrics(db: Database, entry: SeasonEntry) -> dict[str, Any]:
    """A slow metric joins once it has been fitted for the season."""
    fitted = latest_fits(db, entry.id)
    return {"metrics": [name for name in metric_names() if name in fitted or not get_metric(name).slow]}


def run(context: Context) -> Result:
    from models.evaluation.fair_test import FairTest
    from models.evaluation.predictors import predictors

    test = FairTest(context.season)
    metrics = tested_metrics(context.db, context.entry)["metrics"]
    table = test.run(predictors(metrics, context.settings), context.run)
    summary = {"first_half_games": len(test.first.season.games), "min_toi_seconds": test.min_seconds}
    return Result({"backtest": table}, summary)


STEP = Step(
    "the fair test",
    run,
    version=3,
    uses=tuple(one.name for one in fields(Settings)),
    inputs=tested_metrics,
    slow=True,
)
