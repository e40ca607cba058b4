"""Are these two better together than apart, and who carries whom?"""

from contextlib import suppress
from typing import NamedTuple

import pandas as pd
from rich.console import Group, RenderableType

from hockeytui.analysis.games.breakdown import games_table
from hockeytui.analysis.games.data_gaps import NO_ICE_TIME
from hockeytui.analysis.pairs.compare import pair_row
from hockeytui.analysis.pairs.together import has_other_teams, subject_players, with_or_without
from hockeytui.analysis.passes.passing_lines import passing_lines
from hockeytui.analysis.ratings.partners_table import in_average_company
from hockeytui.core.errors import QueryError
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.marks import facts, heading, interval_bar, sparkline, with_interval
from hockeytui.core.rendering import frame_table
from hockeytui.core.small_samples import without_short_rates
from hockeytui.core.subjects import Subject
from hockeytui.core.text import counted

WAYS_SHOWN = [
    "situation", "toi_seconds", "impact_for", "impact_against", "impact_net", "impact_net_per60",
    "goals_for", "goals_against", "attempts_for", "attempts_against",
]  # fmt: skip
_APART = {"all": "includes games that the partner missed", "shared": "only games that both played"}
_TREND_CELLS = 28
_LONGEST_SITUATION = 21


class PairStory(NamedTuple):
    """What the card and the brief both tell."""

    title: str
    details: list[str]
    row: pd.Series | None  # of the pairs table; None without time together
    ways: pd.DataFrame  # see `with_or_without`
    without: str  # which games count as time apart

    @property
    def ways_shown(self) -> pd.DataFrame:
        never_teammates = self.row is None and not self.ways["toi_seconds"].iloc[-1] > 0
        ways = self.ways.iloc[1:-1] if never_teammates else self.ways
        return without_short_rates(ways).assign(situation=ways["situation"].map(_shortened))


def has_ice_time(library: Library, filters: Filters) -> bool:
    return any(entry.games_with_ice_time for entry in library.entries(filters))


def pair_title(library: Library, filters: Filters, pair: Subject) -> str:
    return " + ".join(player["label"] for player in subject_players(library, filters, pair))


def passing_alone(library: Library, filters: Filters, pair: Subject) -> list[tuple[str, str]]:
    """Without ice time, their passes are all that can be told of a pair."""
    if lines := passing_lines(library, filters, pair):
        return lines
    raise QueryError(NO_ICE_TIME)


def pair_story(library: Library, filters: Filters, pair: Subject) -> PairStory:
    row = pair_row(library, filters, pair)
    details = ["no time together"]
    if row is not None:
        estimated = "time estimated" if row["toi_source"] == "estimated" else ""
        details = [row["team"], counted(row["games"], "game"), estimated]
    without = _APART[filters.without]
    if filters.without == "all" and has_other_teams(library, filters, pair):
        without += ", and other teams"
    ways = with_or_without(library, filters, pair)
    return PairStory(pair_title(library, filters, pair), details, row, ways, without)


def pair_card(library: Library, filters: Filters, pair: Subject, narrow: bool = False) -> RenderableType:
    """`narrow` fits it beside a table, where there is height to spare."""
    if not has_ice_time(library, filters):
        return Group(
            heading(pair_title(library, filters, pair)), facts(passing_alone(library, filters, pair))
        )
    story = pair_story(library, filters, pair)
    top = heading(story.title, *story.details)
    ways = story.ways_shown
    lines = [("Without", f"{story.without} (a switches)")]
    if story.row is not None:
        lines += _findings(story.row, ways, games_table(library, filters, pair))
    elif forecast := strangers_forecast(library, filters, pair):
        lines.append(("Forecast", f"{forecast} goals/60 at 5v5 in average company"))
    lines += passing_lines(library, filters, pair)
    if narrow:
        rates = frame_table(ways[WAYS_SHOWN[:6]], {"situation": ""})
        counts = frame_table(ways[["situation", *WAYS_SHOWN[6:], "cf_pct", "xgf_pct"]], {"situation": ""})
        return Group(top, "", rates, "", counts, "", facts(lines))
    return Group(top, frame_table(ways[WAYS_SHOWN], {"situation": ""}), facts(lines))


def _shortened(situation: str) -> str:
    name, _, last = situation.rpartition(" ")
    room = _LONGEST_SITUATION - len(last) - 1
    return situation if len(name) <= room else f"{name[: room - 1]}… {last}"


def _findings(row: pd.Series, ways: pd.DataFrame, games: pd.DataFrame) -> list[tuple[str, str]]:
    lines = []
    if pd.notna(row["chemistry"]):
        bounds = row["chemistry"], row["chemistry_low"], row["chemistry_high"]
        estimate = f"{interval_bar(*bounds)} {with_interval(*bounds)}"
        lines.append(("Chemistry", f"{estimate} {row['chemistry_verdict']} at 5v5"))
    if pd.notna(row["projected_net_per60"]):
        forecast = with_interval(row["projected_net_per60"], row["projected_low"], row["projected_high"])
        neutral = f"average company {row['neutral_net_per60']:+z.2f}"
        lines.append(("Forecast", f"{forecast} goals/60 at 5v5; {neutral}"))
    usage = []
    if pd.notna(starts := ways["offensive_start_pct"].iloc[0]):
        usage.append(f"{starts:.0f}% offensive starts")
    if pd.notna(row["opponent_quality"]):
        usage.append(
            f"opponents rated {row['opponent_quality']:+z.3f}, linemates {row['teammate_quality']:+z.3f}"
        )
    if usage:
        lines.append(("Usage", "; ".join(usage)))
    if trend := sparkline(games["impact_net"][games["toi_seconds"] > 0], _TREND_CELLS):
        lines.append(("Trend", f"{trend} net by game"))
    return lines


def strangers_forecast(library: Library, filters: Filters, pair: Subject) -> str:
    """Their goal difference per 60 in average company, with its interval; empty if it is unknown."""
    with suppress(QueryError):  # the ratings may be missing, or not cover these two
        row = in_average_company(library, filters, pair.ids).iloc[0]
        if pd.notna(row["neutral_net_per60"]):
            return with_interval(row["neutral_net_per60"], row["neutral_low"], row["neutral_high"])
    return ""
