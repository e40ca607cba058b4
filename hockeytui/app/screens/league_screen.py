"""Screen 9: the standings, how each team plays, and the playoff race."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import pandas as pd
from rich.console import Group, RenderableType
from rich.text import Text

from hockeytui.analysis.teams.divisions import by_division, by_playoff_place
from hockeytui.analysis.teams.teams_table import standings_notes
from hockeytui.app.explorer import Explorer
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.table import get_table
from hockeytui.questions.outlook_question import RACE, OutlookQuestion
from hockeytui.questions.part import Part, of_season, table_part

_STANDINGS = (
    "team", "games", "wins", "losses", "overtime_losses", "ties", "unknown_shootouts", "points", "cf_pct",
    "xgf_pct", "gf_pct", "pdo", "pp_pct", "pk_pct", "rating", "goal_difference", "goals_scored",
    "goals_allowed", "cf_pct_adj", "xgf_pct_adj", "points_pct", "regulation_wins", "standing",
)  # fmt: skip
_RARE = ("overtime_losses", "ties", "unknown_shootouts")
_RECORD = _STANDINGS[: _STANDINGS.index("points") + 1]
_AFTER_THE_RECORD = (
    "holds_a_place",
    "points_pct",
    "regulation_wins",
    "goal_difference",
    "rating",
    "standing",
)
_PLAY = (
    "team", "xgf_pct_adj", "cf_pct_adj", "xgf_pct", "cf_pct", "gf_pct", "shooting_pct", "save_pct", "pdo",
    "xg_for_per60", "xg_against_per60", "goals_for_per60", "goals_against_per60", "attempts_for_per60",
    "attempts_against_per60", "high_danger_for", "high_danger_against", "high_danger_pct", "toi_seconds",
)  # fmt: skip
_SPECIAL_TEAMS = (
    "team", "pp_pct", "pp_goals_per60", "pp_xg_per60", "pk_pct", "pk_goals_per60", "pk_xg_per60", "pp_goals",
    "pp_chances", "pp_seconds", "pk_goals", "pk_chances", "pk_seconds",
)  # fmt: skip


def _standings_columns(teams: pd.DataFrame) -> Sequence[str]:
    """A league without ties needs no column for them."""
    return [name for name in _STANDINGS if name not in _RARE or teams[name].any()]


def _grouped(standings: Part, title: str, arrange: Callable[[pd.DataFrame], pd.DataFrame]) -> Part:
    return replace(
        standings,
        title=title,
        query=lambda asked: arrange(standings.query(asked)),
        exported=standings.query,
        shown=lambda teams: [
            "standings_group",
            "group_standing",
            *(name for name in _standings_columns(teams) if name in _RECORD),
            *_AFTER_THE_RECORD,
        ],
        note="Playoffs: it would make them today. Enter opens the team's outlook.",
        link=RACE.link,
    )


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
    race = replace(RACE, card=lambda asked: OutlookQuestion(asked.library, asked.filters, None).headline())
    divisions = _grouped(standings, "Divisions", by_division)
    places = _grouped(standings, "Playoff places", by_playoff_place)
    return Explorer([standings, play, special_teams, divisions, places, race], "league", {"strength": "5v5"})


def _about_the_record(library: Library, filters: Filters) -> RenderableType:
    points = library.entries(filters)[-1].rules.points
    system = "Playoffs: wins and losses." if filters.playoffs else str(points)
    return Text(" ".join([system, *standings_notes(library, filters)]), "dim")
