"""A game to come: the chance of winning, lines, who faces whom, special teams, goalies, form and shots."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

import numpy as np
import pandas as pd
from rich.console import Group, RenderableType

from hockeytui.analysis.lines.roster import ADDED, AVAILABLE, INJURED, with_states
from hockeytui.analysis.lineups import matchup_words as words
from hockeytui.analysis.lineups.line_matching import grid_headings, matching_grid
from hockeytui.analysis.lineups.line_tables import POSITION_HEADINGS, by_position
from hockeytui.analysis.lineups.matchup import (
    SPECIAL_TEAMS_GAMES,
    Matchup,
    Side,
    matchup_of,
    special_teams_of,
)
from hockeytui.analysis.lineups.matchup_request import MatchupRequest, named_matchup, with_teams
from hockeytui.analysis.lineups.team_states import attack_against_defence, team_states
from hockeytui.analysis.race.schedule import schedule_of
from hockeytui.analysis.race.schedule_table import next_game
from hockeytui.analysis.race.series_odds import read_score
from hockeytui.analysis.shots.shot_maps import shot_maps
from hockeytui.analysis.teams.one_team_tables import TeamTables
from hockeytui.core.charts import Chart
from hockeytui.core.errors import UsageError
from hockeytui.core.glossary import Term
from hockeytui.core.marks import heading
from hockeytui.core.rendering import frame_table, headed, paragraphs
from hockeytui.core.shading import signed_shades
from hockeytui.questions import Argument, Kind
from hockeytui.questions.asking import Asking
from hockeytui.questions.lineup_question import ROSTER, season_so_far
from hockeytui.questions.links import Meeting, knows_the_lines, player_link, request_for
from hockeytui.questions.odds_question import OddsQuestion
from hockeytui.questions.part import Part
from hockeytui.questions.pictures import maps_figure, shots_part
from hockeytui.questions.question import Page, Question

_FORECAST = ("neutral_net_per60", "ice_share_pct", "recent_seconds")
_UNITS = ("surnames", "unit_missing", "toi_seconds", "goals_for", "goals_against")
_MET = [f"met_f{number}" for number in range(1, 5)]
_SHARES = ("usual_share_pct", "home_share_pct", "away_share_pct")
_STATES = (
    "team", "team_record", "xgf_pct", "xgf_pct_place", "pp_pct", "pp_pct_place", "pk_pct", "pk_pct_place",
    "recent_record", "form_xgf_pct", "top_scorer",
)  # fmt: skip
_DEEPEST_MATCHING = 20  # points over a skater's usual share
_STARTER = "the goalie who starts (default: whoever started most of the last ten games)"
_SERIES = (
    "a playoff series in which HOME has home ice, from the start or from a score such as 2-1, AWAY's first"
)
_CAVEATS = (
    "Goals/60 is a line's forecast goal difference per 60 minutes at 5v5, in average company.",
    "A team's top forward is the one who plays the most minutes a game. A line goes by its centre, and a "
    "pair by the one who plays more. Usual% is that skater's share of all the time at 5v5.",
    "Head to head counts at least two of each line on the ice, and a few games of it are mostly luck.",
    "Lines come from each team's last five games. Injuries are known only from who dressed.",
)
_part = partial(
    Part,
    side=lambda asked, _: asked.summary(),
    below=lambda asked: asked.pictures(),
    needs_ice_time=True,
    half_width=True,
)


def _over_the_usual(rows: pd.DataFrame) -> dict[str, np.ndarray]:
    usual, *against_the_top = _SHARES
    return signed_shades(
        rows[against_the_top].sub(rows[usual], axis=0).clip(lower=0), against_the_top, _DEEPEST_MATCHING
    )


class MatchupQuestion(Question[MatchupRequest]):
    NAME = "matchup"
    TITLE = "Match-up"
    ARGUMENTS = (
        Argument(
            "away", Kind.NAME, "AWAY", "the visiting team's code, such as TOR; alone, a team's next game"
        ),
        Argument("home", Kind.OPTIONAL_NAME, "HOME", "the home team's code"),
        Argument("injured", Kind.NAMES, "NAME", "leave out a skater or goalie of either team"),
        Argument(
            "add", Kind.NAMES, "NAME", "dress a skater who is back; TEAM:NAME for one from another team"
        ),
        Argument("goalie", Kind.NAMES, "NAME", _STARTER),
        Argument("tired", Kind.NAMES, "TEAM", "a team that played the day before"),
        Argument("series", Kind.OPTIONAL_VALUE, "WON-WON", _SERIES),
    )
    FILTERS = ("season",)
    NEEDS = ("xg", "ratings")

    @classmethod
    def asked(
        cls, asking: Asking, away: str, home: str | None, series: str | None, **names: list[str]
    ) -> Question[Any]:
        if series is not None:
            read_score(series)  # before the wait for a fit
            if home is None:
                raise UsageError("A series needs both teams, with the one that has home ice second.")
        notes = []
        if home is None:
            game = next_game(asking.library, asking.filters, away)
            away, home = game["away"], game["home"]
            names["tired"] = [*names["tired"], *(side.team for side in request_for(game) if side.tired)]
            notes = [f"This is the next game, on {game['date'] or 'a day to be set'}."]
            season = schedule_of(asking.library, asking.filters).entry
            if not season.games:  # the lines can only be last season's
                asking.filters = replace(asking.filters, league=season.key.league, season=None)
        asking.in_a_season_of(away, home)
        asking.notes[:0] = notes
        library, filters = asking.fitted(cls.NEEDS)
        players = [names[flag] for flag in ("injured", "add", "goalie")]
        injured, added, goalies = players
        request = named_matchup(library.view(filters), away, home, injured, added, goalies, names["tired"])
        if series is None and (any(players) or knows_the_lines(library, filters, request)):
            return cls(library, filters, request)
        return OddsQuestion(library, filters, Meeting(request, series))

    @property
    def request(self) -> MatchupRequest:
        """With both teams settled."""
        return with_teams(self.view, self.about)

    @cached_property
    def matchup(self) -> Matchup:
        return matchup_of(self.library, self.filters, self.request)

    def _of_both(self, table: Callable[[Side], pd.DataFrame]) -> pd.DataFrame:
        return pd.concat(map(table, self.matchup.sides), ignore_index=True)

    def _plain_lines(self) -> pd.DataFrame:
        return self._of_both(lambda side: side.sheet.lines)

    @_part(
        "Lines",
        ("slot", "team", *POSITION_HEADINGS, *_FORECAST, "line_offence", "line_defence"),
        headings=POSITION_HEADINGS | {"neutral_net_per60": "Goals/60"},
        note="with their minutes together in the last 5 games",
        hint="Goals/60 is at 5v5 in average company. i marks an injury; n changes a goalie.",
        exported=_plain_lines,
    )
    def lines(self) -> pd.DataFrame:
        return by_position(self.view, self._plain_lines())

    @_part(
        "Matching",
        ("slot", "team", "led_by", *_SHARES),
        note="percent of the opposing top forward's 5v5 time, this season",
        hint="Who is on against the opposing top forward, in percent of that time at 5v5.",
        shades=_over_the_usual,
        link=lambda _, row, __: player_link(row["led_by_id"]),
    )
    def deployment(self) -> pd.DataFrame:
        return self._of_both(lambda side: side.deployment)

    def _centres(self) -> RenderableType:
        """Says whom the columns F1 to F4 stand for."""
        lines = [words.met_in_words(self.matchup)]
        for side in self.matchup.sides:
            centres = self._grid_headings(side).values()
            named = [f"F{number} {centre}" for number, centre in enumerate(centres, 1)]
            lines.append(f"{side.sheet.team} faces {', '.join(named)}.")
        return self._card(lines)

    @_part(
        "Head to head",
        ("slot", "team", "line_label", *_MET),
        hint="What really happened when these lines met this season. A few games are mostly luck.",
        card=_centres,
        exported=lambda asked: asked._of_both(lambda side: side.matching),
    )
    def head_to_head(self) -> pd.DataFrame:
        return self._of_both(lambda side: matching_grid(side.matching))

    @cached_property
    def _team_tables(self) -> list[TeamTables]:
        return [TeamTables.of(self.library, self.filters, side.team) for side in self.request]

    @_part(
        "Form",
        _STATES,
        caption="How they have been playing",
        hint="Shares are at 5v5.",
        half_width=False,
        side=None,
    )
    def form(self) -> pd.DataFrame:
        return team_states(self._team_tables)

    @shots_part(lambda asked: shot_maps(asked.shots), hint="Each attack is over the defence that it meets.")
    def shots(self) -> pd.DataFrame:
        return attack_against_defence(*(team.shots() for team in self._team_tables))

    def pictures(self) -> list[Chart | None]:
        return [shot_maps(attack_against_defence(*(team.shots_at("5v5") for team in self._team_tables)))]

    @_part(
        "Special",
        ("special_unit", "team", *_UNITS, "xg_for", "xg_against"),
        note=f"minutes and goals in the last {SPECIAL_TEAMS_GAMES} games",
        hint="Special teams, by each skater's share of the time in the last twenty games.",
        empty="Neither team has had a power play or a penalty to kill lately.",
    )
    def special_teams(self) -> pd.DataFrame:
        return self._of_both(partial(special_teams_of, self.library, self.filters))

    @_part(
        "Goalies",
        ("label", "team", "in_net", "chance_if_starting", "rating_goalie", "recent_starts"),
        more=("season_starts", "availability"),
        headings={"recent_starts": "Last 10", "rating_goalie": "Saved/60", "chance_if_starting": "Win%"},
        note="starts in the last 10 games, and goals saved per 60",
        hint="n puts this goalie in net; i marks an injury.",
        empty="No goalie of either team is known.",
    )
    def goalies(self) -> pd.DataFrame:
        return self._of_both(lambda side: side.goalies)

    @_part(
        "Rosters",
        ("label", "team", *ROSTER),
        headings={"games": "Last 10"},
        hint="i injures a skater, or brings an absent one back.",
    )
    def rosters(self) -> pd.DataFrame:
        return self._of_both(_roster)

    @_part(
        "Brief",
        caption="Where the chance comes from",
        note="goals a game over an average team",
        hint="The whole match-up in words and tables. E writes it as a page to print.",
        card=lambda _: None,
        side=None,
        figure=Question.brief,
    )
    def edges(self) -> pd.DataFrame:
        return self.matchup.edges

    @cached_property
    def _as_a_series(self) -> OddsQuestion:
        return OddsQuestion(self.library, self.filters, Meeting(self.request, ""))

    series = replace(
        OddsQuestion.scores,
        query=lambda asked: asked._as_a_series.scores,
        card=lambda asked: asked._as_a_series.headline(),
        link=lambda asked, *row: OddsQuestion.scores.link(asked._as_a_series, *row),
    )

    TABS = (lines, deployment, head_to_head, special_teams, goalies, form, shots, rosters, edges, series)

    def page(self) -> Page:
        """The page gives each team a table of its own."""
        parts = MatchupQuestion
        sides = self.matchup.sides
        yield parts.form
        for side in sides:
            lines = parts.lines.of(side.sheet.lines, shown=("slot", "line_name", *_FORECAST))
            yield _of_side(lines, side, "'s lines")
        for side in sides:
            habits = parts.deployment.of(side.deployment, shown=("slot", "led_by", *_SHARES))
            yield _of_side(habits, side, " against the top forward")
        for side in sides:
            units = special_teams_of(self.library, self.filters, side)
            yield _of_side(
                parts.special_teams.of(units, shown=("special_unit", *_UNITS)), side, "'s special teams"
            )
        yield parts.goalies.of(
            self.goalies[self.goalies["in_net"] | (self.goalies["availability"] == AVAILABLE)]
        )
        yield replace(parts.edges, shown=list(self.edges.columns))
        yield maps_figure(shot_maps(self.shots, "Shot maps: each attack over the defence that it meets"))
        for side in sides if self.matchup.meetings else ():
            headings = self._grid_headings(side)
            met = parts.head_to_head.of(
                matching_grid(side.matching),
                shown=("slot", "line_label", *headings),
                headings=headings,
                note=words.met_in_words(self.matchup),
            )
            yield _of_side(met, side, " head to head")

    def further_tables(self) -> dict[str, pd.DataFrame]:
        """The forecasts of line against line, which only add up ratings, are not for a coach's page."""
        sides = self.matchup.sides
        tables = {f"{side.venue}_matching": side.matching for side in sides}
        return tables | {f"{side.venue}_forecasts": matching_grid(side.matching) for side in sides}

    def _grid_headings(self, side: Side) -> dict[str, str]:
        return grid_headings(side.opponent, self.view.players)

    def terms(self, rows: pd.DataFrame) -> dict[str, Term]:
        edges = headed({f"{side.venue}_edge": side.sheet.team for side in self.matchup.sides})
        return edges | self._as_a_series.terms(rows)

    def title(self) -> str:
        return " at ".join(side.team for side in self.request)

    def details(self) -> list[str]:
        return season_so_far(self.view, *(side.team for side in self.request))

    def findings(self) -> Iterable[str]:
        return words.findings(self.view, self.matchup, self.form)

    def caveats(self) -> list[str]:
        return [*self._notes(), *_CAVEATS]

    def _notes(self) -> list[str]:
        return [note for side in self.matchup.sides for note in side.sheet.notes]

    def headline(self) -> RenderableType:
        changes = words.changes_in_words(self.view, self.matchup)
        absences = " ".join(words.absences_in_words(self.matchup))
        return self._card([*changes, words.lead_in_words(self.matchup), absences])

    def _card(self, sentences: list[str]) -> RenderableType:
        return Group(heading(self.title(), words.chance_in_words(self.matchup)), *paragraphs(sentences))

    def summary(self) -> RenderableType:
        return Group(
            heading("Who faces whom"),
            *paragraphs(words.matching_in_words(self.matchup)),
            "",
            heading("Special teams and form"),
            *paragraphs([*words.special_teams_in_words(self.form), *words.form_in_words(self.form)]),
            "",
            heading("Where the chance comes from", "goals a game"),
            frame_table(self.edges, self.terms(self.edges)),
            "",
            *paragraphs(self._notes()),
        )


def _of_side(part: Part, side: Side, after_the_team: str) -> Part:
    return replace(part, name=f"{side.venue}_{part.name}", caption=side.sheet.team + after_the_team)


def _roster(side: Side) -> pd.DataFrame:
    request = side.sheet.request
    states = dict.fromkeys(request.added, ADDED) | dict.fromkeys(request.injured, INJURED)
    return with_states(side.sheet.roster, states)


QUESTION = MatchupQuestion
