"""Whom the best line-up may not bench."""

from hockeytui.analysis.lines.ice_time import LINE_KINDS
from hockeytui.analysis.lines.roster import hours_a_game
from hockeytui.analysis.lineups.depth_chart import DepthChart
from hockeytui.analysis.lineups.line_rules import LineRules
from hockeytui.analysis.lineups.request import LineupRequest
from hockeytui.analysis.lineups.squad import Squad
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library


def test_the_seasons_busiest_defenceman_dresses_whatever_his_pair_is_lately(small_db, monkeypatch):
    view = Library(small_db).view(Filters())
    squad = Squad(view, LineupRequest("ALD"))
    chart = DepthChart(squad, LINE_KINDS[1])
    [benched] = set(chart.standing.lines.ravel()) - set(
        LineRules(squad, chart, squad.available).best().lines.ravel()
    )

    hours = hours_a_game(view)
    hours[benched] = hours.max() + 0.1
    monkeypatch.setattr("hockeytui.analysis.lineups.line_rules.hours_a_game", lambda _: hours)
    assert benched in LineRules(squad, chart, squad.available).best().lines
