"""Screen 8: the games, newest first."""

import pandas as pd
from rich.console import Group, RenderableType
from rich.constrain import Constrain
from rich.text import Text

from hockeytui.analysis.games.game_charts import running_totals, win_chance
from hockeytui.analysis.games.game_findings import findings
from hockeytui.analysis.games.games_table import games_table, score_line
from hockeytui.analysis.games.one_game import game_of
from hockeytui.analysis.games.pictures.flow import RunningTotalsPicture, WinChancePicture
from hockeytui.app.contents import Contents
from hockeytui.app.explorer import Explorer
from hockeytui.app.links import season_of
from hockeytui.app.sheet import renamed, table_sheet
from hockeytui.core.filters import Filters
from hockeytui.core.glossary import Term, term
from hockeytui.core.library import Library
from hockeytui.core.marks import heading
from hockeytui.core.table import get_table
from hockeytui.core.text import printable

_CHART_WIDTH = 44  # so that both fit beside the sentences at 160 columns
_CHART_HEIGHT = 12


def _newest_first(games: pd.DataFrame) -> pd.DataFrame:
    return games.iloc[::-1].reset_index(drop=True)


def _in_percent(_: pd.DataFrame) -> dict[str, Term]:
    """As a match-up gives its chances."""
    return {name: term(name)._replace(format=".0%") for name in ("home_win_probability", "elo_probability")}


def _preview(library: Library, filters: Filters, row: pd.Series) -> RenderableType:
    game = game_of(library, filters.updated(season_of(row)._asdict()), row["game_id"])
    sentences = (Text(printable(sentence)) for sentence in findings(game))
    chance = Constrain(WinChancePicture(win_chance(game), _CHART_HEIGHT), _CHART_WIDTH)
    totals = Constrain(RunningTotalsPicture(running_totals(game), _CHART_HEIGHT), _CHART_WIDTH)
    return Group(heading(score_line(row), row["date"]), *sentences, "", chance, "", totals)


class GamesScreen(Explorer):
    def show_contents(self, contents: Contents) -> None:
        super().show_contents(contents)
        if contents.n_rows and contents.sheet is self.sheets[0]:
            self.app.in_background(self, self.prepare_games)


def create() -> Explorer:
    results = table_sheet(
        "games",
        "Results",
        load=lambda library, filters: _newest_first(games_table(library, filters)),
        exported=games_table,
        side=_preview,
        terms=renamed({"away_goals": "G", "home_goals": "G"}),
        note="Enter opens the game. t chooses a team, and / finds teams or a date.",
    )
    predictions = table_sheet(
        "predictions",
        load=lambda library, filters: _newest_first(get_table("predictions").build(library, filters)),
        exported=get_table("predictions").build,
        terms=_in_percent,
        guide="Home win, the home team's chance from what was known before the game.",
    )
    return GamesScreen([results, predictions], "games")
