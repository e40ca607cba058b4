"""Are these two to five skaters better together than apart, and who carries whom?"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Self

import pandas as pd
from rich.console import Group, RenderableType

from hockeytui.analysis.common.data_gaps import NO_ICE_TIME
from hockeytui.analysis.common.form import (
    form_charts,
    form_facts,
    form_of,
    form_sentences,
    rolling_minutes,
    rolling_share,
)
from hockeytui.analysis.common.scope_words import AT_STRENGTH, scope_details
from hockeytui.analysis.lines.lines_table import group_table
from hockeytui.analysis.pairs.lookup import find_skaters
from hockeytui.analysis.pairs.pairs_table import pair_row
from hockeytui.analysis.pairs.together import (
    WithAndWithout,
    every_combination,
    has_other_teams,
    subject_players,
)
from hockeytui.analysis.passes.passing_lines import passing_lines
from hockeytui.analysis.ratings.partners_table import in_average_company
from hockeytui.analysis.ratings.stored_ratings import whole_season_notices
from hockeytui.analysis.shots.shot_maps import shot_maps
from hockeytui.core.brief import Figure
from hockeytui.core.errors import QueryError, UsageError
from hockeytui.core.glossary import Term, term
from hockeytui.core.marks import facts, heading, interval_bar, with_interval
from hockeytui.core.rendering import frame_table, headed
from hockeytui.core.small_samples import LEAST_MINUTES, RATES_NOTE
from hockeytui.core.subjects import Subject
from hockeytui.core.text import counted
from hockeytui.questions import Argument, Kind
from hockeytui.questions.asking import Asking
from hockeytui.questions.links import Link, link_to
from hockeytui.questions.part import SCOPE, Part
from hockeytui.questions.pictures import form_part, maps_figure, shots_part
from hockeytui.questions.question import Page
from hockeytui.questions.together import Together
from models.ratings.forecast import SKATERS

_WAYS = ("toi_seconds", "cf_pct", "xgf_pct", "gf_pct", "impact_net_per60", "offensive_start_pct")
_COUNTS = (
    "goals_for", "goals_against", "attempts_for", "attempts_against", "high_danger_for",
    "high_danger_against",
)  # fmt: skip
_MORE_OF_THE_WAYS = (
    *_COUNTS, "xg_for", "xg_against", "pdo", "impact_net", "impact_for", "impact_against", "impact_for_per60",
    "impact_against_per60", "impact_total",
)  # fmt: skip
_TOTALS = ("goals_for", "goals_against", "impact_net")  # on a page, where the names leave room
_ROOM_FOR_NAMES = 36  # of the headings over the marks, so that 80 columns hold the figures too
_ON = "●"
_OFF = "·"
_APART = {"all": "includes games that a partner missed", "shared": "only games that they all played"}
_LONGEST_SITUATION = 21
_NAME = "a name, part of one, or an id"
_CAVEATS = (
    "Times are in minutes. Net is the model's impact in goals, and is not adjusted for company. "
    + RATES_NOTE,
    "Chemistry and forecasts describe the whole season at 5v5, and their brackets hold 90% intervals.",
)


class PairQuestion(Together):
    NAME = "pair"
    TITLE = "Pair"
    ARGUMENTS = (
        Argument("one", Kind.NAME, "NAME", _NAME),
        Argument("other", Kind.NAME, "NAME", "the other's"),
        Argument("more", Kind.MORE_NAMES, "NAME", "up to three more teammates"),
    )
    FILTERS = (*SCOPE, "without")

    @classmethod
    def takes(cls) -> tuple[str, ...]:
        return (*super().takes(), *cls.with_or_without.filters)

    @classmethod
    def asked(cls, asking: Asking, one: str, other: str, more: Sequence[str]) -> Self:
        names = [one, other, *more]
        if len(names) > SKATERS:
            raise UsageError(f"Name from two to five skaters, not {len(names)}.")
        asking.at_usual_strength()
        library, filters = asking.fitted(cls.NEEDS)
        group = find_skaters(library, filters, names)
        if len(set(group.ids)) < len(names):
            raise UsageError("Two of the names mean the same player.")
        return cls(library, filters, group)

    @property
    def is_pair(self) -> bool:
        return len(self.about.ids) == 2

    @cached_property
    def apart(self) -> WithAndWithout:
        return WithAndWithout(self.library, self.filters, self.about)

    @cached_property
    def combinations(self) -> pd.DataFrame:
        return self.apart.table()

    def long_enough(self) -> pd.DataFrame:
        """A program gets every name and rate, and the combinations that never happened too."""
        return self.combinations[self.combinations["toi_seconds"] >= 60 * self.filters.min_toi]

    def _those_on(self, row: pd.Series, _: str) -> Link | None:
        ids = tuple(
            one for one, mark in zip(self.about.ids, _marks(row.index), strict=True) if row[mark] == _ON
        )
        return link_to(Subject(ids)) if 0 < len(ids) < len(self.about.ids) else None

    @Part(
        "With and without",
        lambda ways: (*_who_is_on(ways), *_WAYS),
        more=_MORE_OF_THE_WAYS,
        steady=True,
        hint="Enter opens those who are on. + and - set the least time.",
        link=_those_on,
        below=lambda asked: [shot_maps(asked.shots), *form_charts(asked.form)],
        filters=("min_toi",),
        needs_ice_time=True,
        exported=long_enough,
    )
    def with_or_without(self) -> pd.DataFrame:
        """As people see it, with a column of marks for each skater."""
        ways = self.long_enough()
        if not self.is_pair:
            ways = ways[ways["toi_seconds"] > 0]
        elif self.row is None and not self.combinations["toi_seconds"].iloc[-1] > 0:  # never teammates
            ways = ways[ways.index.isin([1, 2])]
        every = every_combination(len(self.about.ids))
        marks = {
            f"on_{place + 1}": [_ON if place in every[row] else _OFF for row in ways.index]
            for place in range(len(self.about.ids))
        }
        return ways.assign(situation=ways["situation"].map(_shortened), **marks)

    @shots_part(lambda asked: shot_maps(asked.shots), needs_ice_time=True)
    def shots(self) -> pd.DataFrame:
        return self.apart.shots()

    @form_part(needs_ice_time=True)
    def form(self) -> pd.DataFrame:
        return form_of(self.games, rolling_share(self.games), rolling_minutes(self.games))

    TABS = (
        with_or_without, shots, form, Together.linemates, Together.opponents,
        replace(Together.games, needs_ice_time=True), Together.opposing_teams,
    )  # fmt: skip

    @classmethod
    def tabs(cls, about: Subject) -> Sequence[Part]:
        return [part for part in cls.TABS if len(about.ids) < SKATERS or part is not cls.linemates]

    @cached_property
    def players(self) -> list[pd.Series]:
        return subject_players(self.library, self.filters, self.about)

    def terms(self, rows: pd.DataFrame) -> dict[str, Term]:
        if "situation" not in rows:
            return {}
        room = _ROOM_FOR_NAMES // len(self.players) - 1
        marks = {
            mark: Term(player["short"][:room], "text", f"{_ON} with {player['label']} on the ice.")
            for mark, player in zip(_marks(rows.columns), self.players, strict=False)
        }
        return {**headed({"situation": ""}), **marks}

    @cached_property
    def row(self) -> pd.Series | None:
        """Theirs in the table of pairs or of lines; None without time together."""
        if self.is_pair:
            return pair_row(self.library, self.filters, self.about)
        rows = group_table(self.library, self.filters, self.about.ids)
        if self.about.team:
            rows = rows[rows["team"] == self.about.team]
        return rows.iloc[int(rows["toi_seconds"].argmax())] if len(rows) else None

    @property
    def has_ice_time(self) -> bool:
        return any(entry.games_with_ice_time for entry in self.library.entries(self.filters))

    def title(self) -> str:
        return " + ".join(player["label" if self.is_pair else "short"] for player in self.players)

    def details(self) -> list[str]:
        return [*self._time_together(), *scope_details(self.library, self.filters)]

    def findings(self) -> Iterator[str]:
        if self.has_ice_time and self.row is not None:
            yield _results(self.combinations.iloc[0], self.filters.strength)
            yield from _outlook(self.row)
            yield from form_sentences(self.form)
        elif self.has_ice_time and (forecast := self._strangers_forecast()):
            yield f"In average company at 5v5, expect {forecast} goals per 60."
        yield from (f"{label}, {text}." for label, text in self._passes())

    def page(self) -> Page:
        if not self.has_ice_time:
            return
        ways = PairQuestion.with_or_without
        shown = (*ways.columns(self.with_or_without), *(_TOTALS if len(self.players) <= 3 else ()))
        yield replace(ways, shown=shown, note=f"without: {self._apart()}")
        if self.row is None:
            return
        yield maps_figure(shot_maps(self.shots))
        if len(self.about.ids) < SKATERS:
            yield PairQuestion.linemates
        yield from map(Figure, form_charts(self.form))

    def further_tables(self) -> dict[str, pd.DataFrame]:
        return {"with_or_without": self.long_enough(), "shot_map": self.shots} if self.has_ice_time else {}

    def caveats(self) -> list[str]:
        return [*_CAVEATS, *whole_season_notices(self.filters)] if self.has_ice_time else []

    def headline(self) -> RenderableType:
        return self._card()

    def beside_a_table(self) -> RenderableType:
        """Narrow, as there is height to spare."""
        return self._card(_WAYS, (*_COUNTS, "impact_net"))

    def _card(self, *tables: Sequence[str]) -> RenderableType:
        """Each of the `tables` is some columns of the combinations."""
        top = heading(self.title(), *self._time_together())
        if not self.has_ice_time:
            return Group(top, facts(self._passes()))
        lines = [("Without", f"{self._apart()} (a switches)")]
        if self.row is not None:
            lines += [*_facts(self.row), *form_facts(self.form)]
        elif forecast := self._strangers_forecast():
            lines.append(("Forecast", f"{forecast} goals/60 at 5v5 in average company"))
        spaced = [one for columns in tables for one in ("", self._ways_table(columns))]
        return Group(top, *spaced, *([""] if tables else []), facts(lines + self._passes()))

    def _ways_table(self, columns: Sequence[str]) -> RenderableType:
        ways = PairQuestion.with_or_without.rows(self)
        return frame_table(ways[["situation", *columns]], self.terms(ways))

    def _time_together(self) -> list[str]:
        if not self.has_ice_time:
            return []
        if self.row is None:
            return ["no time together"]
        return [self.row["team"], counted(self.row["games"], "game")]

    def _apart(self) -> str:
        """Which games count as time apart."""
        is_of_all_teams = self.is_pair and self.filters.without == "all"
        if is_of_all_teams and has_other_teams(self.library, self.filters, self.about):
            return f"{_APART['all']}, and other teams"
        return _APART[self.filters.without]

    def _passes(self) -> list[tuple[str, str]]:
        """Without ice time, they are all that can be told of a pair."""
        lines = passing_lines(self.library, self.filters, self.about) if self.is_pair else []
        if not (lines or self.has_ice_time):
            raise QueryError(NO_ICE_TIME)
        return lines

    def _strangers_forecast(self) -> str:
        """Their goal difference per 60 in average company, with its interval; empty if it is unknown."""
        with suppress(QueryError):  # the ratings may be missing, or not cover these two
            row = in_average_company(self.library, self.filters, self.about.ids).iloc[0]
            if pd.notna(row["neutral_net_per60"]):
                return with_interval(row["neutral_net_per60"], row["neutral_low"], row["neutral_high"])
        return ""


def _marks(columns: pd.Index) -> list[str]:
    return [name for name in columns if re.fullmatch(r"on_\d", name)]


def _who_is_on(ways: pd.DataFrame) -> list[str]:
    """Words are plainer for a pair, and too long for more."""
    marks = _marks(ways.columns)
    return marks if len(marks) > 2 else ["situation"]


def _shortened(situation: str) -> str:
    name, _, last = situation.rpartition(" ")
    room = _LONGEST_SITUATION - len(last) - 1
    return situation if len(name) <= room else f"{name[: room - 1]}… {last}"


def _results(together: pd.Series, strength: str) -> str:
    minutes = term("toi_seconds").show(together["toi_seconds"])
    sentence = (
        f"In {minutes} minutes together {AT_STRENGTH[strength]}, goals were "
        f"{together['goals_for']}-{together['goals_against']} and attempts "
        f"{together['attempts_for']:,}-{together['attempts_against']:,}."
    )
    if together["toi_seconds"] < 60 * LEAST_MINUTES:
        return f"{sentence} That is too little to judge them by."
    return sentence


def _forecast(row: pd.Series) -> str:
    return with_interval(row["projected_net_per60"], row["projected_low"], row["projected_high"])


def _outlook(row: pd.Series) -> Iterator[str]:
    if pd.notna(row["projected_net_per60"]):
        neutral = f"{row['neutral_net_per60']:+z.2f} in average company"
        yield f"Forecast: {_forecast(row)} goals per 60 at 5v5, or {neutral}."
    if pd.notna(row["chemistry"]):
        chemistry = with_interval(row["chemistry"], row["chemistry_low"], row["chemistry_high"])
        yield f"Chemistry: {chemistry} beyond their own ratings; {row['chemistry_verdict']}."
    if pd.notna(row["offensive_start_pct"]) and row["toi_seconds"] >= 60 * LEAST_MINUTES:
        yield f"{row['offensive_start_pct']:.0f}% of their end-zone faceoffs were in the offensive zone."


def _facts(row: pd.Series) -> Iterator[tuple[str, str]]:
    """The outlook in fewer words, for a card."""
    if pd.notna(row["chemistry"]):
        bounds = row["chemistry"], row["chemistry_low"], row["chemistry_high"]
        yield (
            "Chemistry",
            f"{interval_bar(*bounds)} {with_interval(*bounds)} {row['chemistry_verdict']} at 5v5",
        )
    if pd.notna(row["projected_net_per60"]):
        yield (
            "Forecast",
            f"{_forecast(row)} goals/60 at 5v5; average company {row['neutral_net_per60']:+z.2f}",
        )
    company = {"opponents": row["opponent_quality"], "linemates": row["teammate_quality"]}  # five have none
    if rated := [f"{who} rated {rating:+z.3f}" for who, rating in company.items() if pd.notna(rating)]:
        yield "Company", ", ".join(rated)


QUESTION = PairQuestion
