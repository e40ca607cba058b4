"""A game at a glance."""

import pandas as pd
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.table import Table
from rich.text import Text

from hockeytui.analysis.games.game_charts import running_totals, win_chance
from hockeytui.analysis.games.game_findings import data_gaps, findings
from hockeytui.analysis.games.game_formats import game_term
from hockeytui.analysis.games.game_plays import biggest_swings
from hockeytui.analysis.games.game_totals import WHOLE_GAME, team_rows
from hockeytui.analysis.games.one_game import PlayedGame, period_name
from hockeytui.analysis.games.pictures.flow import RunningTotalsPicture, WinChancePicture
from hockeytui.core.canvas import SIDE_COLOURS
from hockeytui.core.text import printable

_WIDE = 120
_USUAL_HEIGHT = 18
_TALLEST_CHART = 17
_LONGEST_CODE = 6
_MOST_SWINGS = 14
# What is compared: its label, the part of the game and the column.
_COMPARED = (
    ("Expected goals", WHOLE_GAME, "xg_at_goalie"),
    ("  at 5v5", "5v5", "xg_for"),
    ("  + empty net", WHOLE_GAME, "xg_empty_net"),
    ("Attempts", WHOLE_GAME, "attempts_for"),
    ("  at 5v5", "5v5", "attempts_for"),
    ("Shots on goal", WHOLE_GAME, "shots_for"),
    ("PP goals", "Power play", "goals_for"),
    ("PP time", "Power play", "toi_seconds"),
    ("Faceoffs won", WHOLE_GAME, "faceoffs_won"),
    ("Passes made", WHOLE_GAME, "passes_arrived"),
)


class SummaryPicture:
    """The two charts beside the totals and the swings, with a few sentences."""

    def __init__(self, game: PlayedGame) -> None:
        self.chance = win_chance(game)
        self.totals = running_totals(game)
        self.comparison = comparison(game)
        self.swings = biggest_swings(game)
        self.findings = [*findings(game), *data_gaps(game)]
        self.names = short_names(game)

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        is_wide = options.max_width >= _WIDE
        sentences = [Text(printable(sentence)) for sentence in self.findings]
        room = options.height or _USUAL_HEIGHT
        # A small terminal gives its rows to the charts, and has the sentences a scroll below.
        if is_wide:
            room -= len(console.render_lines(Group(*sentences), options.update(height=None)))
        room -= 1
        height = min(max(room // 2, 8), _TALLEST_CHART)
        n_swings = min(max(room - self.comparison.row_count - 3, 3), _MOST_SWINGS)
        layout = Table.grid(padding=(0, 0, 0, 2), expand=True)
        layout.add_column(ratio=1)
        layout.add_column(width=46 if is_wide else 30)
        layout.add_row(
            Group(
                WinChancePicture(self.chance, height + room % 2), RunningTotalsPicture(self.totals, height)
            ),
            Group(self.comparison, "", swings_table(self.swings.head(n_swings), self.names, is_wide)),
        )
        yield Group(*sentences, "", layout) if is_wide else Group(layout, "", *sentences)


def short_names(game: PlayedGame) -> dict[str, str]:
    """A club's full name would leave no room for the figures."""
    are_codes = max(map(len, game.teams)) <= _LONGEST_CODE
    return dict(zip(game.teams, game.teams if are_codes else ("Away", "Home"), strict=True))


def comparison(game: PlayedGame) -> Table:
    table = Table(box=None, pad_edge=False, collapse_padding=True, header_style="bold", expand=True)
    table.add_column(no_wrap=True, ratio=1)
    for team, colour in zip(short_names(game).values(), SIDE_COLOURS, strict=True):
        table.add_column(
            Text(printable(team), colour), justify="right", no_wrap=True, min_width=5, max_width=6
        )
    for label, part, column in _COMPARED:
        values = [row.get(column) for row in team_rows(game) if row["game_part"] == part]
        if pd.notna(values).any() and (column != "xg_empty_net" or any(values)):
            table.add_row(label, *map(game_term(column).show, values))
    return table


def swings_table(swings: pd.DataFrame, names: dict[str, str], with_score: bool) -> RenderableType:
    table = Table.grid(padding=(0, 1), expand=True)
    table.add_column(no_wrap=True)
    table.add_column(no_wrap=True, ratio=1)
    table.add_column(no_wrap=True, justify="right")
    for play in swings[["period", "clock", "team", "play", "short", "game_score", "swing_pct"]].to_dict(
        "records"
    ):
        what = play["short"] or "team"
        if play["play"] == "penalty":
            what += " penalty" if with_score else " pen."
        elif with_score:
            what += f" goal, {play['game_score']}"
        cells = (
            f"{period_name(play['period'])} {play['clock']}",
            f"{names[play['team']]} {what}",
            f"{play['swing_pct']:+.0f}",
        )
        table.add_row(*(Text(printable(cell)) for cell in cells))
    return Group(
        Text("Biggest swings in win%", "bold"), table if len(swings) else Text("No goals or penalties.")
    )
