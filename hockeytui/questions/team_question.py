"""A team: its lines, special teams, goalies, skaters and games."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, partial
from typing import Self

import pandas as pd
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from hockeytui.analysis.common.data_gaps import NO_ICE_TIME
from hockeytui.analysis.common.form import FORM_GAMES, form_charts, form_facts
from hockeytui.analysis.ratings.stored_ratings import whole_season_notices
from hockeytui.analysis.shots.shot_maps import shot_maps
from hockeytui.analysis.teams.one_team_tables import GAME_FILTERS, TeamTables
from hockeytui.analysis.teams.pair_matrix import chosen_team
from hockeytui.analysis.teams.team_findings import own_row, place_in, record_line, team_findings
from hockeytui.analysis.teams.teams_table import standings_notes
from hockeytui.core.brief import Figure
from hockeytui.core.filters import FILTERS
from hockeytui.core.glossary import term
from hockeytui.core.marks import facts, heading
from hockeytui.core.rendering import paragraphs
from hockeytui.core.small_samples import LEAST_MINUTES
from hockeytui.questions import Argument, Kind
from hockeytui.questions.asking import Asking
from hockeytui.questions.heat_maps import HEAT_MAPS, NET_IMPACT_MAP
from hockeytui.questions.part import Part
from hockeytui.questions.pictures import form_part, maps_figure, shots_part
from hockeytui.questions.question import Page, Question

_LINES = ("slot", "line_name", "toi_seconds", "xgf_pct", "cf_pct", "goals_for", "goals_against")
_SPECIAL_UNITS = (
    "special_unit", "surnames", "toi_seconds", "xg_for_per60", "xg_against_per60", "goals_for",
    "goals_against", "special_time_pct",
)  # fmt: skip
_SKATERS = (
    "label", "position", "games", "minutes_per_game", "goals", "assists", "points", "xgf_pct", "cf_pct",
    "rating_net",
)  # fmt: skip
_HEADLINE = {"rating": "Rating", "xgf_pct_adj": "Adj xGF%", "pp_pct": "PP%", "pk_pct": "PK%"}
_MOST_USED = "The lines with the most 5v5 time between them, with nobody in two."
_LEGEND = (
    "xGF% is the team's share of expected goals, and CF% of shot attempts; 50 is even. TOI is in minutes. "
    f"Shares and rates are left out under {LEAST_MINUTES} minutes, and so is a line where the other skaters "
    "had no steady one. GSAx is goals saved above expected. "
    "Rating is what a skater adds to the goal difference per 60 minutes at 5v5."
)


_part = partial(
    Part,
    side=lambda team, _: team.bullets(),
    below=lambda team: [shot_maps(team.shots), *form_charts(team.form)],
)


class TeamQuestion(Question[str]):
    NAME = "team"
    TITLE = "Team card"
    ARGUMENTS = (Argument("team", Kind.NAME, "TEAM", "a team's code, such as TOR, or part of its name"),)
    FILTERS = ("season", *GAME_FILTERS)
    NEEDS = ("xg", "ratings")

    @classmethod
    def asked(cls, asking: Asking, team: str) -> Self:
        asking.in_a_season_of(team)
        return cls(*asking.fitted(cls.NEEDS), team)

    @classmethod
    def filters_of(cls, part: Part) -> tuple[str, ...]:
        """On the screen, the team is a filter, so that a key can change it."""
        return (*super().filters_of(part), "team")

    @cached_property
    def tables(self) -> TeamTables:
        team = self.filters.team or self.about or chosen_team(self.library, self.filters)
        return TeamTables.of(self.library, self.filters, team)

    def bullets(self) -> RenderableType:
        table = Table.grid(padding=(0, 1))
        for sentence in paragraphs(self.findings()):
            table.add_row("•", sentence)
        return table

    @_part(
        "Lines",
        _LINES,
        more=("projected_net_per60", "ice_share_pct"),
        caption="Latest lines",
        note="From the last five games. Figures cover all their 5v5 time together.",
        notice=lambda team: "" if team.tables.has_all_games else _MOST_USED,
        needs_ice_time=True,
    )
    def lines(self) -> pd.DataFrame:
        return self.tables.lines()

    @_part(
        "Most used", _LINES, more=lines.more, caption="Most-used lines", note=_MOST_USED, needs_ice_time=True
    )
    def most_used_lines(self) -> pd.DataFrame:
        return self.tables.most_used_lines()

    @_part(
        "Special teams",
        _SPECIAL_UNITS,
        more=("goals_for_per60", "goals_against_per60"),
        note="Who plays most, and with whom. Figures are from when at most one of a unit was off.",
        needs_ice_time=True,
    )
    def special_teams(self) -> pd.DataFrame:
        return self.tables.special_teams()

    @_part(
        "Goalies",
        ("label", "games", "shots_against", "goals_against", "xg_against", "save_pct", "gsax"),
        more=("gsax_per100",),
        hint="For this team only. Read GSAx first: goals saved above expected.",
    )
    def goalies(self) -> pd.DataFrame:
        return self.tables.goalies()

    @_part(
        "Skaters",
        _SKATERS,
        more=("age", "toi_seconds", "shots", "plus_minus"),
        note="For this team only, the most used first. xGF% and CF% are at 5v5.",
        most_rows=22,
    )
    def skaters(self) -> pd.DataFrame:
        return self.tables.skaters()

    @_part(
        "Games",
        ("date", "opponent", "venue", "outcome", "own_score", "xgf_pct", "cf_pct"),
        more=("xg_for", "xg_against", "pp_goals", "pp_chances", "pk_goals", "pk_chances"),
        caption="Recent games",
        note="Shares are at 5v5.",
        hint="The latest first. Shares and expected goals are at 5v5. Enter opens a game.",
        most_rows=FORM_GAMES,
        half_width=True,
    )
    def games(self) -> pd.DataFrame:
        return self.tables.games()

    @shots_part(lambda asked: shot_maps(asked.shots))
    def shots(self) -> pd.DataFrame:
        return self.tables.shots()

    @form_part(hint="At 5v5. Each point covers the ten games up to it.")
    def form(self) -> pd.DataFrame:
        return self.tables.form()

    summary = Part(
        "Summary",
        name="summary",
        query=games.query,
        figure=bullets,
        hint="What stands out. E writes the page.",
    )
    TABS = (
        lines,
        summary,
        HEAT_MAPS[0],
        shots,
        form,
        special_teams,
        goalies,
        skaters,
        games,
        most_used_lines,
    )

    def page(self) -> Page:
        if self.tables.has_all_games:
            yield from (TeamQuestion.lines, TeamQuestion.most_used_lines)
        else:
            yield replace(TeamQuestion.lines, caption="Lines", note=_MOST_USED)
        yield from (TeamQuestion.special_teams, TeamQuestion.goalies, maps_figure(shot_maps(self.shots)))
        yield from (TeamQuestion.skaters, TeamQuestion.games)
        yield from map(Figure, form_charts(self.form))

    def title(self) -> str:
        return self.tables.team

    def details(self) -> Iterator[str]:
        yield str(self.tables.view.entry.key)
        given = self.filters.given()
        yield from (
            FILTERS[name].badge.format(given[name]) for name in ("as_of", *GAME_FILTERS) if name in given
        )
        league = self.tables.league()
        if (own := own_row(league, self.tables.team)) is not None:
            yield record_line(league, own)
            if pd.notna(own["rating"]):
                yield f"rated {own['rating']:+z.2f} goals a game ({place_in(league, own, 'rating')})"

    def depends_on_model(self, part: Part, rows: pd.DataFrame) -> bool:
        return part is NET_IMPACT_MAP

    def headline(self) -> RenderableType:
        """The record, and the main figures with their places in the league."""
        league = self.tables.league()
        own = own_row(league, self.tables.team)
        if own is None:
            return heading(self.title(), "no finished game among those chosen")
        figures = [
            f"{label} {term(name).show(own[name])} ({place_in(league, own, name)})"
            for name, label in _HEADLINE.items()
            if pd.notna(own[name])
        ]
        return Group(
            heading(self.title(), record_line(league, own)),
            Text(" · ".join(figures)),
            facts(form_facts(self.form)),
        )

    def findings(self) -> list[str]:
        return team_findings(self.tables)

    def caveats(self) -> Iterator[str]:
        tables = self.tables
        if not tables.view.season.has_ice_time.any():
            yield NO_ICE_TIME
        yield _LEGEND
        points = "" if tables.filters.playoffs else f"{tables.view.entry.rules.points} "
        yield f"{points}Goals leave out shootouts, and power plays are counted from the penalties."
        yield from whole_season_notices(tables.filters)
        yield from standings_notes(self.library, tables.filters, tables.team)


QUESTION = TeamQuestion
