"""Two teams' chances, without their lines: in a series, or in a game whose line-ups are unknown."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import pandas as pd
from rich.console import Group, RenderableType

from hockeytui.analysis.games.playoff_series import best_of, score_in_words
from hockeytui.analysis.lineups import matchup_words
from hockeytui.analysis.lineups.matchup import matchup_of
from hockeytui.analysis.race.race_findings import in_percent
from hockeytui.analysis.race.race_notes import idle_notes
from hockeytui.analysis.race.schedule import schedule_of
from hockeytui.analysis.race.series_odds import SeriesOdds, read_score
from hockeytui.analysis.ratings.stored_ratings import game_model_of
from hockeytui.analysis.teams.strengths import strengths_of
from hockeytui.core.errors import QueryError
from hockeytui.core.glossary import Term, term
from hockeytui.core.marks import heading
from hockeytui.core.rendering import paragraphs
from hockeytui.questions.links import Link, Meeting, knows_the_lines
from hockeytui.questions.part import Part
from hockeytui.questions.question import Page, Question

_LAST_ROUND = 99
_INDEPENDENT = (
    "The sum is exact for these two chances. It takes the games to be independent, and both teams to be "
    "rested and unchanged."
)
_BY_RESULTS = "Without line-ups, a team's rating comes from its own shots and goals, in goals a game."


class OddsQuestion(Question[Meeting]):
    NAME = "odds"
    TITLE = "Chances"
    FILTERS = ("season",)
    NEEDS = ("ratings",)

    @cached_property
    def has_lines(self) -> bool:
        return knows_the_lines(self.library, self.filters, self.about.teams)

    @cached_property
    def odds(self) -> SeriesOdds:
        away, home = teams = [side.team for side in self.about.teams]
        if away == home:
            raise QueryError(f"{home} cannot play itself. Choose two teams.")
        schedule = schedule_of(self.library, self.filters)
        games = schedule.playoffs.games
        rounds = games["playoff_round"][games["away"].isin(teams) & games["home"].isin(teams)].dropna()
        length = best_of(schedule.entry.rules, min(rounds, default=_LAST_ROUND))
        if self.has_lines:
            visitor, host = matchup_of(self.library, self.filters, self.about.teams).sides
            return SeriesOdds(
                away, home, visitor.strength, host.strength, game_model_of(self.view).edges, length
            )
        strengths = strengths_of(
            self.library.looking_ahead(), self.filters, sorted({*schedule.teams, *teams})
        )
        of_away, of_home = strengths.teams["strength"][teams]
        return SeriesOdds(away, home, of_away, of_home, strengths.edges, length)

    @Part("Teams", ("team", "venue", "rating", "win_pct"), note="in one game at the home team's rink")
    def teams(self) -> pd.DataFrame:
        odds = self.odds
        tired = [side.tired and self.about.score is None for side in self.about.teams]
        margin = odds.edges.home_margin(odds.away_strength, odds.home_strength, *tired)
        home = 100 * odds.edges.win_probability(margin)
        return pd.DataFrame(
            {
                "team": [odds.away, odds.home],
                "venue": ["away", "home"],
                "rating": [odds.away_strength, odds.home_strength],
                "win_pct": [100 - home, home],
            }
        )

    @Part(
        "Lengths", ("winner", "series_length", "series_pct"), note="each way that it can end", half_width=True
    )
    def lengths(self) -> pd.DataFrame:
        return self.odds.lengths(read_score(self.about.score or ""))

    @Part(
        "Series",
        ("series_score", "away_series_pct", "home_series_pct", "likeliest_ending"),
        caption="From any score",
        note="the chance of the series",
        hint="The chance of a playoff series from each score. Enter shows its lengths.",
        link=lambda asked, row, _: Link("odds", asked.about._replace(score=row["series_score"])),
        half_width=True,
    )
    def scores(self) -> pd.DataFrame:
        return self.odds.from_every_score()

    @classmethod
    def tabs(cls, about: Meeting) -> Sequence[Part]:
        return (cls.teams, cls.scores) if about.score is None else (cls.lengths, cls.scores, cls.teams)

    def page(self) -> Page:
        return iter([OddsQuestion.teams] if self.about.score is None else self.tabs(self.about))

    def terms(self, rows: pd.DataFrame) -> dict[str, Term]:
        names = {f"{venue}_series_pct": side.team for venue, side in self.about.teams._asdict().items()}
        return {name: term(name)._replace(heading=f"{team}%") for name, team in names.items()}

    def title(self) -> str:
        series = "" if self.about.score is None else f", best of {self.odds.best_of}"
        return f"{self.odds.away} at {self.odds.home}{series}"

    def details(self) -> Iterator[str]:
        yield str(schedule_of(self.library, self.filters).entry.key)
        yield from [f"as of {self.filters.as_of}"] if self.filters.as_of else []

    def findings(self) -> Iterator[str]:
        odds = self.odds
        if self.about.score is None:
            away, home = map(in_percent, self.teams["win_pct"])
            yield f"The estimated chance of winning is {away} for {odds.away}, and {home} for {odds.home}."
            yield from (f"{side.team} played the day before." for side in self.about.teams if side.tired)
        else:
            yield from self._of_the_series(self.about.score)
        if self.has_lines:
            matchup = matchup_of(self.library, self.filters, self.about.teams)
            yield from matchup_words.absences_in_words(matchup)
        elif not set(schedule_of(self.library, self.filters).idle).isdisjoint((odds.away, odds.home)):
            yield from idle_notes(self.library, self.filters)

    def _of_the_series(self, text: str) -> Iterator[str]:
        odds = self.odds
        score = read_score(text)
        likeliest = odds.likeliest(score)
        if sum(score):
            standing = score_in_words({odds.away: score.guest, odds.home: score.host}, odds.best_of)
            yield f"{standing[0].upper()}{standing[1:]}."
        home = odds.home_pct(score)
        yield (
            f"The estimated chance of the series is {in_percent(100 - home)} for {odds.away}, and "
            f"{in_percent(home)} for {odds.home}. The likeliest ending is {likeliest}."
        )
        at_home, away = (f"{100 * chance:.1f}%" for chance in odds.game_chances)
        yield f"{odds.home} has home ice, and wins {at_home} of games there and {away} on the road."

    def caveats(self) -> Iterator[str]:
        yield from [] if self.about.score is None else [_INDEPENDENT]
        yield from [] if self.has_lines else [_BY_RESULTS]

    def headline(self) -> RenderableType:
        return Group(heading(self.title(), *self.details()), *paragraphs(list(self.findings())))


QUESTION = OddsQuestion
