"""Expected goals, which the tables need whichever model is chosen."""

import pandas as pd

from hockeytui.core.step import Context, Result, Step


def run(context: Context) -> Result:
    from models.metrics.eg.expected_goals import accuracy, expected_goals

    chance = expected_goals(context.season)
    return Result({"events": pd.DataFrame({"xg": chance})}, accuracy(context.season, chance))


STEP = Step("expected goals", run)
