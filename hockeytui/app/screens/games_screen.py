"""Screen 8: the games, newest first, and those to come."""

from dataclasses import replace

import pandas as pd
from rich.console import Group, RenderableType
from rich.constrain import Constrain

from hockeytui.analysis.games.game_charts import running_totals, win_chance
from hockeytui.analysis.games.game_findings import findings
from hockeytui.analysis.games.games_table import score_line
from hockeytui.analysis.games.one_game import game_of
from hockeytui.analysis.games.pictures.flow import RunningTotalsPicture, WinChancePicture
from hockeytui.app.contents import Contents
from hockeytui.app.explorer import Explorer
from hockeytui.core.marks import heading
from hockeytui.core.rendering import paragraphs
from hockeytui.questions.links import season_of
from hockeytui.questions.outlook_question import SCHEDULE, chances_in_percent
from hockeytui.questions.part import Part, table_part
from hockeytui.questions.question import Question

_CHART_WIDTH = 44  # so that both fit beside the sentences at 160 columns
_CHART_HEIGHT = 12


def _newest_first(part: Part) -> Part:
    return replace(
        part, query=lambda asked: part.query(asked).iloc[::-1].reset_index(drop=True), exported=part.query
    )


def _preview(asked: Question[None], row: pd.Series) -> RenderableType:
    game = game_of(asked.library, asked.filters.updated(season_of(row)._asdict()), row["game_id"])
    sentences = paragraphs(findings(game))
    chance = Constrain(WinChancePicture(win_chance(game), _CHART_HEIGHT), _CHART_WIDTH)
    totals = Constrain(RunningTotalsPicture(running_totals(game), _CHART_HEIGHT), _CHART_WIDTH)
    return Group(heading(score_line(row), row["date"]), *sentences, "", chance, "", totals)


class GamesScreen(Explorer):
    def show_contents(self, contents: Contents) -> None:
        super().show_contents(contents)
        if contents.n_rows and contents.part is self.parts[0]:
            self.app.in_background(self, self.prepare_games)


def create() -> Explorer:
    results = table_part(
        "games",
        "Results",
        side=_preview,
        headings={"away_goals": "G", "home_goals": "G"},
        note="Enter opens the game. t chooses a team, and / finds teams or a date.",
    )
    predictions = table_part(
        "predictions",
        terms=chances_in_percent,
        hint="Home win is the home team's chance from what was known before the game.",
    )
    return GamesScreen([_newest_first(results), SCHEDULE, _newest_first(predictions)], "games")
