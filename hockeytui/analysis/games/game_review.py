"""A game's review, for the command, the printed page and Python."""

from collections.abc import Iterator
from contextlib import suppress

import pandas as pd
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from hockeytui.analysis.games import game_charts
from hockeytui.analysis.games.game_findings import caveats, findings
from hockeytui.analysis.games.game_formats import GameListing
from hockeytui.analysis.games.game_lines import game_lines, line_meetings
from hockeytui.analysis.games.game_plays import attempts, biggest_swings, game_plays
from hockeytui.analysis.games.game_totals import goalie_totals, skater_meetings, skater_totals, team_totals
from hockeytui.analysis.games.head_to_head import (
    as_grid,
    grid_caption,
    grid_chart,
    grid_title,
    line_label,
    opposing_lines,
)
from hockeytui.analysis.games.one_game import Game
from hockeytui.analysis.games.pictures.flow import RunningTotalsPicture, WinChancePicture
from hockeytui.analysis.games.pictures.shots import ShotPicture
from hockeytui.core.brief import Brief, Figure, Listing
from hockeytui.core.errors import QueryError
from hockeytui.core.filters import Filters
from hockeytui.core.marks import heading
from hockeytui.core.seasons import describe_seasons
from hockeytui.core.text import printable

_LINE_COLUMNS = (
    "slot", "surnames", "toi_seconds", "attempts_for", "attempts_against", "xg_for", "xg_against",
    "goals_for", "goals_against",
)  # fmt: skip
_MOST_SWINGS = 8


def game_review(game: Game, team: str | None = None) -> Brief:
    """`team` is the reader's, whose lines come first."""
    details = [game.result["date"], describe_seasons([game.view.entry]), f"game {game.result['game_id']}"]
    parts = [*_flow(game), *_lines(game, game.side_of(team)), *_totals(game), *_pictures(game)]
    return Brief(game.title, details, findings(game), parts, list(caveats(game)))


def further_tables(game: Game, team: str | None = None) -> dict[str, pd.DataFrame]:
    """What the review draws or has no room for. A table that the game cannot support is left out."""
    side = game.side_of(team)
    queries = {
        "plays": lambda: game_plays(game),
        "shots": lambda: attempts(game, Filters()),
        "skaters": lambda: skater_totals(game, "all"),
        "lines": lambda: game_lines(game),
        "head_to_head": lambda: line_meetings(game, side),
        "opponents": lambda: skater_meetings(game, side, "5v5"),
        "shifts": lambda: game_charts.shift_list(game),
    }
    tables = {}
    for name, query in queries.items():
        with suppress(QueryError):
            tables[name] = query()
    return tables


def _flow(game: Game) -> Iterator[Figure]:
    chance = game_charts.win_chance(game)
    totals = game_charts.running_totals(game)
    yield Figure(chance, WinChancePicture(chance))
    yield Figure(totals, RunningTotalsPicture(totals))


def _lines(game: Game, first: int) -> Iterator[Listing | Figure]:
    if not game.has_ice_time:
        return
    lines = game_lines(game)
    for side in (first, 1 - first):
        own = lines[lines["team"] == game.teams[side]]
        shown = own[~own["slot"].isin(["PP3", "PK3"])]
        if own["slot"].str.startswith("F").any():  # otherwise the units without a slot are all there is
            shown = shown[shown["slot"] != ""]
        yield GameListing(
            f"{('away', 'home')[side]}_lines",
            f"{game.teams[side]} lines",
            shown,
            _LINE_COLUMNS,
            note="At 5v5, then special teams. CF and CA are attempts for and against.",
            half_width=True,
        )
    with suppress(QueryError):
        meetings = line_meetings(game, first)
        yield Figure(grid_chart(meetings, first), _grid_text(meetings), half_width=False)


def _grid_text(meetings: pd.DataFrame) -> RenderableType:
    """The opponent's forward lines and its pairs come apart, so that each fits a narrow terminal."""
    grid = as_grid(meetings)
    opposing = opposing_lines(meetings)
    parts: list[RenderableType] = [heading(grid_title(meetings), grid_caption(meetings))]
    for letter in "FD":
        slots = [slot for slot in opposing if slot.startswith(letter)]
        table = Table(box=None, pad_edge=False, header_style="bold")
        table.add_column()
        for slot in slots:
            table.add_column(Text(printable(line_label(slot, opposing[slot]))), no_wrap=True)
        for cells in grid[["surnames", *slots]].itertuples(index=False):
            table.add_row(*(Text(printable(cell)) for cell in cells))
        parts += [table] if slots else []
    return Group(*parts)


def _totals(game: Game) -> Iterator[Listing]:
    yield GameListing(
        "swings",
        "Biggest swings",
        biggest_swings(game),
        ("period", "clock", "team", "play", "short", "game_score", "swing_pct"),
        note="In that team's chance of winning, in percentage points.",
        most_rows=_MOST_SWINGS,
        half_width=True,
    )
    totals = team_totals(game)
    yield GameListing(
        "teams",
        "Teams",
        totals,
        (
            "game_part",
            "team",
            "toi_seconds",
            "goals_for",
            "xg_at_goalie",
            "xg_empty_net",
            "shots_for",
            "attempts_for",
        ),
        note="SF is shots on goal. Other is 4v4, 3v3 or an empty net (EN).",
        most_rows=int((~totals["game_part"].str.contains("Period|OT")).sum()),
        half_width=True,
    )
    yield GameListing(
        "goalies",
        "Goalies",
        goalie_totals(game),
        ("label", "team", "shots_against", "goals_against", "xg_against", "gsax"),
        note="GSAx is goals saved above expected.",
        half_width=True,
    )


def _pictures(game: Game) -> Iterator[Figure]:
    """The caveats say why one is missing."""
    with suppress(QueryError):
        shots = game_charts.shot_map(game, attempts(game, Filters()))
        yield Figure(shots, ShotPicture(shots))
    with suppress(QueryError):
        yield Figure(game_charts.shift_chart(game), half_width=False)
