"""Whom the best line-up may not bench."""

from hockeytui.analysis.lines.ice_time import LINE_KINDS
from hockeytui.analysis.lineups.depth_chart import DepthChart
from hockeytui.analysis.lineups.line_rules import LineRules
from hockeytui.analysis.lineups.request import LineupRequest
from hockeytui.analysis.lineups.squad import Squad
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library


def test_the_busiest_defenceman_dresses_whatever_his_pair_is_lately(small_db, monkeypatch):
    view = Library(small_db).view(Filters())
    squad = Squad(view, LineupRequest("ALD"))
    chart = DepthChart(squad, LINE_KINDS[1])
    [benched] = set(chart.standing.lines.ravel()) - set(
        LineRules(squad, chart, squad.available).best().lines.ravel()
    )

    monkeypatch.setattr(
        "hockeytui.analysis.lineups.line_rules.usual_seconds_now", lambda _, players: 1 * (players == benched)
    )
    assert benched in LineRules(squad, chart, squad.available).best().lines
