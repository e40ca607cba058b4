"""A team's card: the brief that the command prints, and what the screen shares with it."""

from collections.abc import Iterator

import pandas as pd
from rich.console import Group, RenderableType
from rich.text import Text

from hockeytui.analysis.games.data_gaps import NO_ICE_TIME
from hockeytui.analysis.ratings.stored_ratings import whole_season_notices
from hockeytui.analysis.teams.one_team_tables import GAME_FILTERS, TeamTables
from hockeytui.analysis.teams.team_findings import RECENT_GAMES, own_row, place_in, record_line, team_findings
from hockeytui.analysis.teams.teams_table import standings_notes
from hockeytui.core.brief import Brief, Figure, Listing
from hockeytui.core.charts import Curve, Curves, curves_chart
from hockeytui.core.filters import FILTERS, Filters
from hockeytui.core.glossary import term
from hockeytui.core.library import Library
from hockeytui.core.marks import heading
from hockeytui.core.small_samples import LEAST_MINUTES
from models.season.shares import share_of
from store.league_rules import rules_of

LINE_COLUMNS = ("slot", "line_name", "toi_seconds", "xgf_pct", "cf_pct", "goals_for", "goals_against")
SPECIAL_COLUMNS = (
    "special_unit", "surnames", "toi_seconds", "xg_for_per60", "xg_against_per60", "goals_for",
    "goals_against", "special_time_pct",
)  # fmt: skip
GOALIE_COLUMNS = ("label", "games", "shots_against", "goals_against", "xg_against", "save_pct", "gsax")
SKATER_COLUMNS = (
    "label", "position", "games", "minutes_per_game", "goals", "assists", "points", "xgf_pct", "cf_pct",
    "rating_net",
)  # fmt: skip
GAME_COLUMNS = ("date", "opponent", "venue", "outcome", "own_score", "xgf_pct", "cf_pct")
CURRENT_LINES = "From the last five games. Figures cover all their 5v5 time together."
MOST_USED_LINES = "The lines with the most 5v5 time between them, with nobody in two."
SPECIAL_TEAMS = "The most-used units. Figures are from when exactly these skaters were on."
SKATERS = "For this team only, the most used first. xGF% and CF% are at 5v5."
_HEADLINE = {"rating": "Rating", "xgf_pct_adj": "Adj xGF%", "pp_pct": "PP%", "pk_pct": "PK%"}
_SKATERS_SHOWN = 22
_LEGEND = (
    "xGF% is the team's share of expected goals, and CF% of shot attempts; 50 is even. TOI is in minutes. "
    f"Shares and rates are left out under {LEAST_MINUTES} minutes, and so is a line where the other skaters "
    "had no steady one. GSAx is goals saved above expected. "
    "Rating is what a skater adds to the goal difference per 60 minutes at 5v5."
)


def team_brief(library: Library, filters: Filters, team: str) -> Brief:
    tables = TeamTables.of(library, filters, team)
    league = tables.league()
    own = own_row(league, tables.team)
    games = tables.games()
    details = [str(tables.view.entry.key), *_chosen_games(tables.filters)]
    if own is not None:
        details.append(record_line(league, own))
        if pd.notna(own["rating"]):
            details.append(f"rated {own['rating']:+z.2f} goals a game ({place_in(league, own, 'rating')})")
    parts: list[Listing | Figure] = [
        *_line_listings(tables),
        Listing(
            "special_teams", "Special teams", tables.special_teams(), SPECIAL_COLUMNS, note=SPECIAL_TEAMS
        ),
        Listing("goalies", "Goalies", tables.goalies(), GOALIE_COLUMNS),
        Listing(
            "skaters", "Skaters", tables.skaters(), SKATER_COLUMNS, note=SKATERS, most_rows=_SKATERS_SHOWN
        ),
        Listing(
            "games",
            "Recent games",
            games,
            GAME_COLUMNS,
            note="Shares are at 5v5.",
            most_rows=RECENT_GAMES,
            half_width=True,
        ),
        *map(Figure, form_charts(games)),
    ]
    return Brief(tables.team, details, team_findings(tables), parts, list(_caveats(tables)))


def _chosen_games(filters: Filters) -> list[str]:
    given = filters.given()
    return [FILTERS[name].badge.format(given[name]) for name in ("as_of", *GAME_FILTERS) if name in given]


def _line_listings(tables: TeamTables) -> Iterator[Listing]:
    if not tables.has_all_games:
        yield Listing("lines", "Lines", tables.lines(), LINE_COLUMNS, note=MOST_USED_LINES)
        return
    yield Listing("lines", "Latest lines", tables.lines(), LINE_COLUMNS, note=CURRENT_LINES)
    usual = tables.most_used_lines()
    yield Listing("most_used_lines", "Most-used lines", usual, LINE_COLUMNS, note=MOST_USED_LINES)


def _caveats(tables: TeamTables) -> Iterator[str]:
    if not tables.view.season.has_ice_time.any():
        yield NO_ICE_TIME
    yield _LEGEND
    points = "" if tables.filters.playoffs else f"{rules_of(tables.view.entry.key).points} "
    yield f"{points}Goals leave out shootouts, and power plays are counted from the penalties."
    yield from whole_season_notices(tables.filters)
    yield from standings_notes(tables.library, tables.filters, tables.team)


def form_charts(games: pd.DataFrame) -> list[Curves]:
    """From `TeamTables.games`. Too few games have no trend."""
    played = games.iloc[::-1].reset_index(drop=True)[["xg_for", "xg_against"]].dropna()
    if len(played) <= RECENT_GAMES:
        return []
    recent = played.rolling(RECENT_GAMES).sum().dropna()
    number = recent.index.to_series() + 1
    curves = [
        Curve("The team", number, share_of(recent["xg_for"], recent["xg_against"])),
        Curve("Even", number, pd.Series(50.0, recent.index)),
    ]
    caption = f"The share of expected goals at 5v5 over the {RECENT_GAMES} games up to each."
    return list(
        curves_chart(f"Form over {RECENT_GAMES} games", caption, curves, "Game", "xGF%", whole_x=True)
    )


def team_headline(tables: TeamTables) -> RenderableType:
    """Two lines: the record, and the main figures with their places in the league."""
    league = tables.league()
    own = own_row(league, tables.team)
    if own is None:
        return heading(tables.team, "no finished game among those chosen")
    figures = [
        f"{label} {term(name).show(own[name])} ({place_in(league, own, name)})"
        for name, label in _HEADLINE.items()
        if pd.notna(own[name])
    ]
    return Group(heading(tables.team, record_line(league, own)), Text(" · ".join(figures)))
