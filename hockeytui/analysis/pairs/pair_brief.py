"""A pair's card as a brief, for `hockeytui pair` and the printed page."""

from collections.abc import Iterator

import pandas as pd

from hockeytui.analysis.common.scope_words import scope_details
from hockeytui.analysis.common.strengths import AT_STRENGTH
from hockeytui.analysis.games.breakdown import games_table
from hockeytui.analysis.games.running_total import running_total_charts
from hockeytui.analysis.pairs.pair_card import (
    WAYS_SHOWN,
    PairStory,
    has_ice_time,
    pair_story,
    pair_title,
    passing_alone,
    strangers_forecast,
)
from hockeytui.analysis.pairs.splits import by_linemate
from hockeytui.analysis.passes.passing_lines import passing_lines
from hockeytui.analysis.ratings.stored_ratings import whole_season_notices
from hockeytui.core.brief import Brief, Figure, Listing
from hockeytui.core.charts import Ranking
from hockeytui.core.filters import Filters
from hockeytui.core.glossary import term
from hockeytui.core.library import Library
from hockeytui.core.marks import with_interval
from hockeytui.core.small_samples import LEAST_MINUTES, RATES_NOTE, without_short_rates
from hockeytui.core.subjects import Subject

_LINEMATES_SHOWN = 6
_LINEMATE_COLUMNS = (
    "partner", "partner_position", "toi_seconds", "time_pct", "projected_net_per60", "impact_net_per60",
    "goals_for", "goals_against", "cf_pct", "xgf_pct",
)  # fmt: skip
_CAVEATS = (
    "Times are in minutes. For, Against and Net are the model's impact in goals, not adjusted for company. "
    + RATES_NOTE,
    "Chemistry and forecasts describe the whole season at 5v5, and their brackets hold 90% intervals.",
)


def pair_brief(library: Library, filters: Filters, pair: Subject) -> Brief:
    if not has_ice_time(library, filters):
        passes = _sentences(passing_alone(library, filters, pair))
        return Brief(pair_title(library, filters, pair), scope_details(library, filters), passes, [])
    story = pair_story(library, filters, pair)
    note = f"without: {story.without}"
    ways = Listing(
        "with_or_without", "With and without", story.ways_shown, WAYS_SHOWN, {"situation": ""}, note
    )
    parts: list[Listing | Figure] = [ways]
    if story.row is None:
        forecast = strangers_forecast(library, filters, pair)
        findings = [f"In average company at 5v5, expect {forecast} goals per 60."] if forecast else []
    else:
        findings = [_results(story.ways_shown, filters), *_outlook(story.row)]
        linemates = without_short_rates(by_linemate(library, filters, pair.ids))
        parts.append(
            Listing(
                "linemates", "With each linemate", linemates, _LINEMATE_COLUMNS, most_rows=_LINEMATES_SHOWN
            )
        )
        charts = [*_shares_chart(story), *running_total_charts(games_table(library, filters, pair))]
        parts += map(Figure, charts)
    findings += _sentences(passing_lines(library, filters, pair))
    details = [*story.details, *scope_details(library, filters)]
    return Brief(story.title, details, findings, parts, [*_CAVEATS, *whole_season_notices(filters)])


def _sentences(lines: list[tuple[str, str]]) -> list[str]:
    return [f"{label}, {text}." for label, text in lines]


def _results(ways: pd.DataFrame, filters: Filters) -> str:
    together = ways.iloc[0]
    minutes = term("toi_seconds").show(together["toi_seconds"])
    sentence = (
        f"In {minutes} minutes together {AT_STRENGTH[filters.strength]}, goals were "
        f"{together['goals_for']}-{together['goals_against']} and attempts "
        f"{together['attempts_for']:,}-{together['attempts_against']:,}."
    )
    if together["toi_seconds"] < 60 * LEAST_MINUTES:
        return f"{sentence} That is too little to judge them by."
    return sentence


def _outlook(row: pd.Series) -> Iterator[str]:
    if pd.notna(row["projected_net_per60"]):
        forecast = with_interval(row["projected_net_per60"], row["projected_low"], row["projected_high"])
        neutral = f"{row['neutral_net_per60']:+z.2f} in average company"
        yield f"Forecast: {forecast} goals per 60 at 5v5, or {neutral}."
    if pd.notna(row["chemistry"]):
        chemistry = with_interval(row["chemistry"], row["chemistry_low"], row["chemistry_high"])
        yield f"Chemistry: {chemistry} beyond their own ratings; {row['chemistry_verdict']}."
    if pd.notna(row["offensive_start_pct"]) and row["toi_seconds"] >= 60 * LEAST_MINUTES:
        yield f"{row['offensive_start_pct']:.0f}% of their end-zone faceoffs were in the offensive zone."


def _shares_chart(story: PairStory) -> Iterator[Ranking]:
    ways = story.ways_shown.dropna(subset="xgf_pct")
    if len(ways) > 1:
        text = ways["xgf_pct"].map("{:.1f}%".format)
        rows = pd.DataFrame(
            {"label": ways["situation"], "value": ways["xgf_pct"] - 50, "text": text, "tip": text}
        )
        yield Ranking("Share of expected goals", "Points above or below an even 50%.", rows)
