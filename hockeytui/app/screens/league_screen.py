"""Screen 9: the standings, and how each team plays."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd
from rich.console import Group, RenderableType
from rich.text import Text

from hockeytui.analysis.teams.teams_table import standings_notes
from hockeytui.app.explorer import Explorer
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.table import get_table
from hockeytui.questions.part import of_season, table_part
from store.league_rules import rules_of

_STANDINGS = (
    "team", "games", "wins", "losses", "overtime_losses", "ties", "unknown_shootouts", "points", "cf_pct",
    "xgf_pct", "gf_pct", "pdo", "pp_pct", "pk_pct", "rating", "goal_difference", "goals_scored",
    "goals_allowed", "cf_pct_adj", "xgf_pct_adj", "points_pct", "regulation_wins", "standing",
)  # fmt: skip
_RARE = ("overtime_losses", "ties", "unknown_shootouts")
_PLAY = (
    "team", "xgf_pct_adj", "cf_pct_adj", "xgf_pct", "cf_pct", "gf_pct", "shooting_pct", "save_pct", "pdo",
    "xg_for_per60", "xg_against_per60", "goals_for_per60", "goals_against_per60", "attempts_for_per60",
    "attempts_against_per60", "toi_seconds",
)  # fmt: skip
_SPECIAL_TEAMS = (
    "team", "pp_pct", "pp_goals_per60", "pp_xg_per60", "pk_pct", "pk_goals_per60", "pk_xg_per60", "pp_goals",
    "pp_chances", "pp_seconds", "pk_goals", "pk_chances", "pk_seconds",
)  # fmt: skip


def _standings_columns(teams: pd.DataFrame) -> Sequence[str]:
    """A league without ties needs no column for them."""
    return [name for name in _STANDINGS if name not in _RARE or teams[name].any()]


def create() -> Explorer:
    standings = table_part(
        "teams",
        "Standings",
        ignoring=["team"],
        shown=_standings_columns,
        headings={"points": "PTS", "rating": "Rating"},
        charts=lambda _: (),
        card=of_season(_about_the_record),
        notice=lambda _: "",
        note="Rating is the goals a game over an average team. Enter opens the team.",
    )
    play = replace(
        standings,
        title="Shares",
        shown=_PLAY,
        sort="xgf_pct_adj",
        card=lambda _: Group(Text("Adj: at 5v5, neither the score nor home ice favours a team.", "dim")),
        charts=get_table("teams").charts,
        guide="the share of expected goals. 50 is even.",
        note="Who has the better of the play. Enter opens the team.",
    )
    special_teams = replace(
        play,
        title="Special teams",
        shown=_SPECIAL_TEAMS,
        filters=tuple(name for name in play.filters if name != "strength"),
        sort="pp_pct",
        card=lambda _: None,
        charts=standings.charts,
        guide="",
        note="Power plays are counted from the penalties. Rates are per 60 minutes.",
    )
    return Explorer([standings, play, special_teams], "league", {"strength": "5v5"})


def _about_the_record(library: Library, filters: Filters) -> RenderableType:
    points = rules_of(library.entries(filters)[-1].key).points
    system = "Playoffs: wins and losses." if filters.playoffs else str(points)
    return Text(" ".join([system, *standings_notes(library, filters)]), "dim")
