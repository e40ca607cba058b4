"""A goalie's card as a brief, for `hockeytui player` and the printed page."""

from collections.abc import Iterator

import pandas as pd

from hockeytui.analysis.common.scope_words import scope_details
from hockeytui.analysis.goalies.goalie_card import FACED_NOTHING, goalie_row, goalie_standing
from hockeytui.analysis.goalies.goalie_splits import (
    goalie_games,
    running_gsax_charts,
    saves_by_danger,
    saves_by_strength,
)
from hockeytui.analysis.pairs.together import subject_players
from hockeytui.core.brief import Brief, Figure, Listing
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.subjects import Subject
from hockeytui.core.text import counted

SPLIT_COLUMNS = (
    "attempt_kind", "shots_against", "goals_against", "save_pct", "league_save_pct", "xg_against", "gsax",
)  # fmt: skip
GAME_COLUMNS = (
    "date", "opponent", "venue", "team_outcome", "shots_against", "goals_against", "save_pct", "xg_against",
    "gsax",
)  # fmt: skip
_GAMES_SHOWN = 10
_CAVEATS = (
    "GSAx is expected goals faced minus goals allowed. Over one season, much of it is luck.",
    "Low danger is under 0.08 expected goals, and high is 0.20 or more. Feeds show no screens or passes.",
)


def goalie_brief(library: Library, filters: Filters, player_id: str) -> Brief:
    [player] = subject_players(library, filters, Subject((player_id,)))
    details = ["G", player["team"], *scope_details(library, filters, with_model=False)]
    row = goalie_row(library, filters, player_id)
    if row is None:
        return Brief(player["label"], details, [FACED_NOTHING], [])
    danger = saves_by_danger(library, filters, player_id)
    strength = saves_by_strength(library, filters, player_id)
    games = goalie_games(library, filters, player_id)
    parts: list[Listing | Figure] = [
        Listing("danger", "Saves by danger", danger, SPLIT_COLUMNS, {"attempt_kind": ""}, half_width=True),
        Listing(
            "strength", "Saves by strength", strength, SPLIT_COLUMNS, {"attempt_kind": ""}, half_width=True
        ),
        goalie_standing(library, filters, row).listing(),
        *map(Figure, running_gsax_charts(games)),
        Listing("games", "Latest games", games[::-1], GAME_COLUMNS, most_rows=_GAMES_SHOWN),
    ]
    return Brief(player["label"], details, list(_findings(row)), parts, _CAVEATS)


def _findings(row: pd.Series) -> Iterator[str]:
    percentage = f" ({row['save_pct']:.1f}%)" if pd.notna(row["save_pct"]) else ""
    yield (
        f"In {counted(row['games'], 'game')} he stopped {row['saves']:,} of "
        f"{counted(row['shots_against'], 'shot')}{percentage}."
    )
    yield (
        f"He allowed {counted(row['goals_against'], 'goal')}, {abs(row['gsax']):.1f} "
        f"{'fewer' if row['gsax'] >= 0 else 'more'} than an average goalie would on those attempts."
    )
