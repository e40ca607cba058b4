"""The metric `war` as it is stored: with the earlier seasons, so that it equals `value_wins`."""

from hockeytui.analysis.common.earlier import birth_dates, earlier_seasons
from hockeytui.core.metric_step import metric_result
from hockeytui.core.step import Context, Result, Step
from models.metrics.war import METRIC


def run(context: Context) -> Result:
    from hockeytui.analysis.ratings.past import observe, past_of
    from models.metrics.war.wins import wins_above_replacement

    return metric_result(context, wins_above_replacement(observe(context, past_of(context))))


STEP = Step(METRIC.label, run, METRIC.version, reads=earlier_seasons, inputs=birth_dates)
