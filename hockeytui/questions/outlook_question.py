"""The playoff race; or one team's chances, its next games, and the games that matter most to it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Self

import pandas as pd
from rich.console import Group, RenderableType

from hockeytui.analysis.race import one_team
from hockeytui.analysis.race.outlook_table import POINTS, whole_outlook
from hockeytui.analysis.race.race import ROUNDS, SEASONS, Race
from hockeytui.analysis.race.race_findings import league_findings, team_findings
from hockeytui.analysis.race.race_notes import race_notes
from hockeytui.analysis.race.schedule import schedule_of
from hockeytui.analysis.race.schedule_table import games_to_come
from hockeytui.analysis.race.today import race_of
from hockeytui.core.brief import Figure
from hockeytui.core.glossary import Term, term
from hockeytui.core.marks import heading
from hockeytui.core.names import resolve_team
from hockeytui.core.rendering import paragraphs
from hockeytui.questions import Argument, Kind
from hockeytui.questions.asking import Asking
from hockeytui.questions.links import Link, coming_game_link
from hockeytui.questions.part import Part, table_part
from hockeytui.questions.question import Page, Question

_METHOD = (
    f"Simulated: the rest of the season is played {SEASONS:,} times, with doubt about each team's strength. "
    "Low and High bound nine seasons in ten. Trades and injuries to come are unknown."
)


def chances_in_percent(_: pd.DataFrame) -> dict[str, Term]:
    """As a match-up gives its chances."""
    return {name: term(name)._replace(format=".0%") for name in ("home_win_probability", "elo_probability")}


def _race_columns(teams: pd.DataFrame) -> list[str]:
    """A season that is over needs no projection, and a league without divisions no column for them."""
    is_open = (teams["projected_points_low"] < teams["projected_points_high"]).any()
    points = POINTS if is_open else POINTS[:1]
    rounds = [name for name in ROUNDS if teams[name].notna().any()]
    return ["team", "games", *points, *rounds, "rating", *(["division"] if teams["division"].any() else [])]


RACE = table_part(
    "outlook",
    "Race",
    ignoring=["team"],
    shown=_race_columns,
    headings={
        "points": "PTS",
        "projected_points": "Proj",
        "projected_points_low": "Low",
        "projected_points_high": "High",
        "rating": "Rating",
    },
    hint="Simulated. 9 seasons in 10 end from Low to High. Enter opens the team.",
    link=lambda _, row, __: Link("outlook", row["team"]),
    notice=lambda _: "",
)
SCHEDULE = table_part(
    "schedule",
    terms=chances_in_percent,
    hint="B2B: back to back. Enter opens the match-up; U fetches last night.",
    link=lambda asked, row, _: coming_game_link(asked.library, asked.filters, row),
)


class OutlookQuestion(Question[str | None]):
    NAME = "outlook"
    TITLE = "Outlook"
    ARGUMENTS = (Argument("team", Kind.OPTIONAL_NAME, "TEAM", "a team's code or name (default: the league)"),)
    FILTERS = ("season",)
    NEEDS = ("ratings",)

    @classmethod
    def asked(cls, asking: Asking, team: str | None) -> Self:
        asking.look_ahead()
        if team:
            team = resolve_team(team, schedule_of(asking.library, asking.filters).teams)
        return cls(*asking.fitted([*cls.NEEDS, *(["predictions"] if team else [])]), team)

    @property
    def race(self) -> Race:
        return race_of(self.library, self.filters)

    @property
    def team(self) -> str:
        return resolve_team(self.about or "", schedule_of(self.library, self.filters).teams)

    @Part(
        "Chance",
        ("date", "games", "playoff_pct"),
        hint="The simulated chance of the playoffs, from what was known on each day.",
        charts=one_team.chance_charts,
        link=lambda *_: None,
        needs=("predictions",),
    )
    def chances(self) -> pd.DataFrame:
        days = one_team.chances_by_day(self.library, self.filters)
        return days[days["team"] == self.team].reset_index(drop=True)

    @Part(
        "Next games",
        ("date", "opponent", "venue", "win_pct", "game_status"),
        hint="Enter opens the match-up.",
        empty="No game of this team is known to be left.",
        link=SCHEDULE.link,
        most_rows=8,
        half_width=True,
    )
    def next_games(self) -> pd.DataFrame:
        return one_team.next_games(self.library, self.filters, self.team)

    @Part(
        "Games that matter",
        (
            "date",
            "away",
            "home",
            "better_winner",
            "playoff_pct_if_away_wins",
            "playoff_pct_if_home_wins",
            "playoff_swing",
        ),
        note="the team's playoff chance after a result in regulation, in the next week",
        empty="No game of the next week moves this team's playoff chance by half a point.",
        link=SCHEDULE.link,
        most_rows=8,
    )
    def stakes(self) -> pd.DataFrame:
        return one_team.games_that_matter(self.race, self.team)

    @replace(RACE, title="Rivals", name="outlook", filters=(), file="", note="")
    def rivals(self) -> pd.DataFrame:
        teams = whole_outlook(self.library, self.filters)
        return teams[teams["conference"] == teams.set_index("team")["conference"][self.team]]

    TABS = (stakes, next_games, chances, rivals)

    def page(self) -> Page:
        if self.about:
            yield from (
                part for part in (OutlookQuestion.next_games, OutlookQuestion.stakes) if len(part.rows(self))
            )
            yield from map(Figure, one_team.chance_charts(self.chances))
            yield OutlookQuestion.rivals
            return
        for conference, teams in whole_outlook(self.library, self.filters).groupby("conference"):
            name = str(conference)
            yield RACE.of(teams, name=name.lower() or "outlook", caption=name or "Teams", note="")
        games = games_to_come(self.library, self.filters)
        if len(games):
            yield SCHEDULE.of(games[games["date"] == games["date"].iloc[0]], caption="Next games", note="")

    def further_tables(self) -> dict[str, pd.DataFrame]:
        own = (
            {"chances": self.chances, "next_games": self.next_games, "stakes": self.stakes}
            if self.about
            else {}
        )
        return {"outlook": whole_outlook(self.library, self.filters), **own}

    def title(self) -> str:
        return f"{self.team}'s outlook" if self.about else "The playoff race"

    def details(self) -> Iterator[str]:
        schedule = schedule_of(self.library, self.filters)
        yield str(schedule.entry.key)
        days = [*schedule.regular.played["date"], *schedule.playoffs.played["date"]]
        if any(days):
            yield f"after the games of {max(days)}"
        elif not days:
            yield "before its first game"

    def findings(self) -> Sequence[str]:
        said = (
            team_findings(self.race, self.team, self.next_games, self.stakes)
            if self.about
            else league_findings(self.race)
        )
        return [*said, *race_notes(self.library, self.filters)]

    def caveats(self) -> list[str]:
        return [_METHOD, str(self.race.entry.rules.points)]

    def headline(self) -> RenderableType:
        said = self.findings()[:2] if self.about else []
        notes = race_notes(self.library, self.filters)
        return Group(
            heading(self.title(), *self.details()), *paragraphs([" ".join(dict.fromkeys([*said, *notes]))])
        )


QUESTION = OutlookQuestion
