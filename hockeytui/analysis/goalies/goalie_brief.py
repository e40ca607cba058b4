"""A goalie's card as a brief, for `hockeytui player` and the printed page."""

from collections.abc import Iterator

import pandas as pd

from hockeytui.analysis.careers.career import rated_season
from hockeytui.analysis.careers.career_brief import career_caveats, career_parts, comparables_listings
from hockeytui.analysis.careers.gaps import gaps_of
from hockeytui.analysis.careers.outlook import outlook_sentences, who_it_is
from hockeytui.analysis.common.scope_words import scope_details
from hockeytui.analysis.goalies.goalie_card import FACED_NOTHING, goalie_row, goalie_standing
from hockeytui.analysis.goalies.goalie_splits import (
    goalie_games,
    running_gsax_charts,
    saves_by_danger,
    saves_by_strength,
)
from hockeytui.core.brief import Brief, Figure, Listing
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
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
    "GSAx is expected goals faced minus goals allowed. Much of it is luck, which ratings discount.",
    "Low danger is under 0.08 expected goals, and high is 0.20 or more. Feeds show no screens or passes.",
)


def goalie_brief(library: Library, filters: Filters, player_id: str) -> Brief:
    rated = rated_season(library, filters, player_id)
    row = goalie_row(library, filters, player_id)
    findings = [FACED_NOTHING] if row is None else list(_findings(row))
    findings += gaps_of(library, filters, player_id).missing_games()
    parts = [
        *career_parts(library, filters, rated),
        *([] if row is None else _season_parts(library, filters, row)),
        *comparables_listings(library, filters, rated),
    ]
    return Brief(
        rated.player["label"],
        [*who_it_is(rated), *scope_details(library, filters, with_model=False)],
        [*findings, *outlook_sentences(rated, pd.DataFrame())],
        parts,
        [*career_caveats(filters, rated), *_CAVEATS],
    )


def _season_parts(library: Library, filters: Filters, row: pd.Series) -> Iterator[Listing | Figure]:
    player_id = row["player_id"]
    for name, split in (("danger", saves_by_danger), ("strength", saves_by_strength)):
        table = split(library, filters, player_id)
        yield Listing(name, f"Saves by {name}", table, SPLIT_COLUMNS, {"attempt_kind": ""}, half_width=True)
    yield goalie_standing(library, filters, row).listing()
    games = goalie_games(library, filters, player_id)
    yield from map(Figure, running_gsax_charts(games))
    yield Listing("games", "Latest games", games[::-1], GAME_COLUMNS, most_rows=_GAMES_SHOWN)


def _findings(row: pd.Series) -> Iterator[str]:
    percentage = f" ({row['save_pct']:.1f}%)" if pd.notna(row["save_pct"]) else ""
    yield (
        f"In {counted(row['games'], 'game')} {row['label']} stopped {row['saves']:,} of "
        f"{counted(row['shots_against'], 'shot')}{percentage}."
    )
    yield (
        f"That is {counted(row['goals_against'], 'goal')} allowed, {abs(row['gsax']):.1f} "
        f"{'fewer' if row['gsax'] >= 0 else 'more'} than an average goalie would on those attempts."
    )
