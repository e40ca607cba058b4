"""A team's card: its lines, special teams, goalies, skaters and games."""

from collections.abc import Callable, Sequence
from typing import Any

import pandas as pd
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from hockeytui.analysis.teams import team_card
from hockeytui.analysis.teams.one_team_tables import GAME_FILTERS, TeamTables
from hockeytui.analysis.teams.team_findings import team_findings
from hockeytui.app.explorer import Explorer
from hockeytui.app.links import TeamLink
from hockeytui.app.sheet import Sheet
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.text import printable

_LINE_COLUMNS = (*team_card.LINE_COLUMNS, "projected_net_per60", "ice_share_pct")
_MORE_OF_GAMES = ("xg_for", "xg_against", "pp_goals", "pp_chances", "pk_goals", "pk_chances")


def create(link: TeamLink) -> Explorer:
    def tables(library: Library, filters: Filters) -> TeamTables:
        return TeamTables.of(library, filters, link.team)

    def sheet(
        title: str, query: Callable[[TeamTables], pd.DataFrame], columns: Sequence[str], **more: Any
    ) -> Sheet:
        return Sheet(
            title,
            f"team-{title.lower().replace(' ', '-')}",
            lambda library, filters: query(tables(library, filters)),
            columns,
            ("season", "model", *GAME_FILTERS),
            card=lambda library, filters: team_card.team_headline(tables(library, filters)),
            needs=("xg", "ratings"),
            **more,
        )

    def findings(library: Library, filters: Filters, _: object) -> RenderableType:
        return _bullets(team_findings(tables(library, filters)))

    def about_lines(library: Library, filters: Filters) -> str:
        return "" if tables(library, filters).has_all_games else team_card.MOST_USED_LINES

    sheets = [
        sheet(
            "Lines", TeamTables.lines, _LINE_COLUMNS, side=findings, needs_ice_time=True,
            note=team_card.CURRENT_LINES, notice=about_lines,
        ),
        sheet("Summary", TeamTables.games, (), figure=findings, note="What stands out. E writes the page."),
        sheet(
            "Most used", TeamTables.most_used_lines, _LINE_COLUMNS, needs_ice_time=True,
            note=team_card.MOST_USED_LINES,
        ),
        sheet(
            "Special teams", TeamTables.special_teams,
            (*team_card.SPECIAL_COLUMNS, "goals_for_per60", "goals_against_per60"), needs_ice_time=True,
            note=team_card.SPECIAL_TEAMS,
        ),
        sheet(
            "Goalies", TeamTables.goalies, (*team_card.GOALIE_COLUMNS, "gsax_per100"),
            note="For this team only. Read GSAx first: goals saved above expected.",
        ),
        sheet(
            "Skaters", TeamTables.skaters,
            (*team_card.SKATER_COLUMNS, "age", "toi_seconds", "shots", "plus_minus"),
            note=team_card.SKATERS,
        ),
        sheet(
            "Games", TeamTables.games, (*team_card.GAME_COLUMNS, *_MORE_OF_GAMES),
            charts=team_card.form_charts,
            note="The latest first. Shares and expected goals are at 5v5. Enter opens a game.",
        ),
    ]  # fmt: skip
    return Explorer(sheets, brief=lambda library, filters: team_card.team_brief(library, filters, link.team))


def _bullets(sentences: list[str]) -> Table:
    table = Table.grid(padding=(0, 1))
    for sentence in sentences:
        table.add_row("•", Text(printable(sentence)))
    return table
