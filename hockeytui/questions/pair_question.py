"""Are these two better together than apart, and who carries whom?"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Self

import pandas as pd
from rich.console import Group, RenderableType

from hockeytui.analysis.common.data_gaps import NO_ICE_TIME
from hockeytui.analysis.common.scope_words import AT_STRENGTH, scope_details
from hockeytui.analysis.games.breakdown import running_total_charts
from hockeytui.analysis.pairs.lookup import find_pair
from hockeytui.analysis.pairs.pairs_table import pair_row
from hockeytui.analysis.pairs.together import has_other_teams, subject_players, with_or_without
from hockeytui.analysis.passes.passing_lines import passing_lines
from hockeytui.analysis.ratings.partners_table import in_average_company
from hockeytui.analysis.ratings.stored_ratings import whole_season_notices
from hockeytui.core.brief import Figure
from hockeytui.core.charts import Ranking
from hockeytui.core.errors import QueryError, UsageError
from hockeytui.core.glossary import term
from hockeytui.core.marks import facts, heading, interval_bar, sparkline, with_interval
from hockeytui.core.rendering import frame_table, headed
from hockeytui.core.small_samples import LEAST_MINUTES, RATES_NOTE, without_short_rates
from hockeytui.core.text import counted
from hockeytui.questions import Argument, Kind
from hockeytui.questions.asking import Asking
from hockeytui.questions.links import Link, player_link
from hockeytui.questions.part import SCOPE, Part
from hockeytui.questions.question import Page
from hockeytui.questions.together import TREND_CELLS, Together

_IMPACT = ("toi_seconds", "impact_for", "impact_against", "impact_net", "impact_net_per60")
_GOALS = ("goals_for", "goals_against")
_ATTEMPTS = ("attempts_for", "attempts_against")
_SHARES = ("cf_pct", "xgf_pct")
_WAYS = (*_IMPACT, *_GOALS, *_SHARES)
_MORE_OF_THE_WAYS = (
    "situation", "impact_for_per60", "impact_against_per60", *_ATTEMPTS, *_SHARES, "gf_pct", "pdo",
    "offensive_start_pct", "impact_total",
)  # fmt: skip
_APART = {"all": "includes games that the partner missed", "shared": "only games that both played"}
_LONGEST_SITUATION = 21
_NAME = "a name, part of one, or an id"
_CAVEATS = (
    "Times are in minutes. For, Against and Net are the model's impact in goals, not adjusted for company. "
    + RATES_NOTE,
    "Chemistry and forecasts describe the whole season at 5v5, and their brackets hold 90% intervals.",
)


class PairQuestion(Together):
    NAME = "pair"
    TITLE = "Pair"
    ARGUMENTS = (
        Argument("one", Kind.NAME, "NAME", _NAME),
        Argument("other", Kind.NAME, "NAME", "the other's"),
    )
    FILTERS = (*SCOPE, "without")

    @classmethod
    def asked(cls, asking: Asking, one: str, other: str) -> Self:
        asking.at_usual_strength()
        library, filters = asking.fitted(cls.NEEDS)
        pair = find_pair(library, filters, one, other)
        if pair.ids[0] == pair.ids[1]:
            raise UsageError("Both names mean the same player.")
        return cls(library, filters, pair)

    def _one_without_the_other(self, row: pd.Series, _: str) -> Link | None:
        links: dict[object, Link] = {number: player_link(one) for number, one in enumerate(self.about.ids, 1)}
        return links.get(row.name)

    @Part(
        "With and without",
        _MORE_OF_THE_WAYS,
        steady=True,
        hint="More of the card's four rows. Enter on a player's row opens that card.",
        link=_one_without_the_other,
        needs_ice_time=True,
    )
    def with_or_without(self) -> pd.DataFrame:
        return with_or_without(self.library, self.filters, self.about)

    TABS = (replace(Together.games, needs_ice_time=True), *Together.TABS[1:], with_or_without)

    @cached_property
    def row(self) -> pd.Series | None:
        """Theirs in the pairs table; None without time together."""
        return pair_row(self.library, self.filters, self.about)

    @cached_property
    def ways(self) -> pd.DataFrame:
        """`with_or_without`, as a card shows it."""
        ways = self.with_or_without
        if self.row is None and not ways["toi_seconds"].iloc[-1] > 0:  # never teammates
            ways = ways.iloc[1:-1]
        return without_short_rates(ways).assign(situation=ways["situation"].map(_shortened))

    @property
    def has_ice_time(self) -> bool:
        return any(entry.games_with_ice_time for entry in self.library.entries(self.filters))

    def title(self) -> str:
        return " + ".join(
            player["label"] for player in subject_players(self.library, self.filters, self.about)
        )

    def details(self) -> list[str]:
        return [*self._time_together(), *scope_details(self.library, self.filters)]

    def findings(self) -> Iterator[str]:
        if self.has_ice_time and self.row is not None:
            yield _results(self.ways.iloc[0], self.filters.strength)
            yield from _outlook(self.row)
        elif self.has_ice_time and (forecast := self._strangers_forecast()):
            yield f"In average company at 5v5, expect {forecast} goals per 60."
        yield from (f"{label}, {text}." for label, text in self._passes())

    def page(self) -> Page:
        if not self.has_ice_time:
            return
        yield PairQuestion.with_or_without.of(
            self.ways,
            shown=("situation", *_WAYS),
            headings={"situation": ""},
            note=f"without: {self._apart()}",
        )
        if self.row is not None:
            yield PairQuestion.linemates
            yield from map(Figure, [*_shares_chart(self.ways), *running_total_charts(self.games)])

    def further_tables(self) -> dict[str, pd.DataFrame]:
        """A program gets all four rows, with every name and rate."""
        return {"with_or_without": self.with_or_without} if self.has_ice_time else {}

    def caveats(self) -> list[str]:
        return [*_CAVEATS, *whole_season_notices(self.filters)] if self.has_ice_time else []

    def headline(self) -> RenderableType:
        return self._card(lambda: [self._ways_table(_WAYS)])

    def beside_a_table(self) -> RenderableType:
        """Narrow, as there is height to spare."""
        counts = (*_GOALS, *_ATTEMPTS, *_SHARES)
        return self._card(lambda: ["", self._ways_table(_IMPACT), "", self._ways_table(counts), ""])

    def _card(self, tables: Callable[[], list[RenderableType]]) -> RenderableType:
        top = heading(self.title(), *self._time_together())
        if not self.has_ice_time:
            return Group(top, facts(self._passes()))
        lines = [("Without", f"{self._apart()} (a switches)")]
        if self.row is not None:
            lines += _facts(self.row, self.ways, self.games)
        elif forecast := self._strangers_forecast():
            lines.append(("Forecast", f"{forecast} goals/60 at 5v5 in average company"))
        return Group(top, *tables(), facts(lines + self._passes()))

    def _ways_table(self, columns: Sequence[str]) -> RenderableType:
        return frame_table(self.ways[["situation", *columns]], headed({"situation": ""}))

    def _time_together(self) -> list[str]:
        if not self.has_ice_time:
            return []
        if self.row is None:
            return ["no time together"]
        estimated = "time estimated" if self.row["toi_source"] == "estimated" else ""
        return [self.row["team"], counted(self.row["games"], "game"), estimated]

    def _apart(self) -> str:
        """Which games count as time apart."""
        if self.filters.without == "all" and has_other_teams(self.library, self.filters, self.about):
            return f"{_APART['all']}, and other teams"
        return _APART[self.filters.without]

    def _passes(self) -> list[tuple[str, str]]:
        """Without ice time, they are all that can be told of a pair."""
        lines = passing_lines(self.library, self.filters, self.about)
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


def _facts(row: pd.Series, ways: pd.DataFrame, games: pd.DataFrame) -> Iterator[tuple[str, str]]:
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
    usage = []
    if pd.notna(starts := ways["offensive_start_pct"].iloc[0]):
        usage.append(f"{starts:.0f}% offensive starts")
    if pd.notna(row["opponent_quality"]):
        usage.append(
            f"opponents rated {row['opponent_quality']:+z.3f}, linemates {row['teammate_quality']:+z.3f}"
        )
    if usage:
        yield "Usage", "; ".join(usage)
    if trend := sparkline(games["impact_net"][games["toi_seconds"] > 0], TREND_CELLS):
        yield "Trend", f"{trend} net by game"


def _shares_chart(ways: pd.DataFrame) -> Iterator[Ranking]:
    known = ways.dropna(subset="xgf_pct")
    if len(known) > 1:
        text = known["xgf_pct"].map("{:.1f}%".format)
        rows = pd.DataFrame(
            {"label": known["situation"], "value": known["xgf_pct"] - 50, "text": text, "tip": text}
        )
        yield Ranking("Share of expected goals", "Points above or below an even 50%.", rows)


QUESTION = PairQuestion
