"""Are these two better together than apart, and who carries whom?"""

from contextlib import suppress

import pandas as pd
from rich.console import Group, RenderableType

from hockeytui.analysis.games.breakdown import games_table
from hockeytui.analysis.games.data_gaps import NO_ICE_TIME
from hockeytui.analysis.pairs.compare import pair_row
from hockeytui.analysis.pairs.together import has_other_teams, subject_players, with_or_without
from hockeytui.analysis.ratings.partners_table import in_average_company
from hockeytui.core.errors import QueryError
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.marks import facts, heading, interval_bar, sparkline, with_interval
from hockeytui.core.rendering import frame_table
from hockeytui.core.subjects import Subject
from hockeytui.core.text import counted

_COLUMNS = [
    "situation", "toi_seconds", "impact_for", "impact_against", "impact_net", "impact_net_per60",
    "goals_for", "goals_against", "attempts_for", "attempts_against",
]  # fmt: skip
_APART = {"all": "includes games that the partner missed", "shared": "only games that both played"}
_TREND_CELLS = 28
_LONGEST_SITUATION = 21


def pair_card(
    library: Library, filters: Filters, pair: Subject, narrow: bool = False, keys: bool = True
) -> RenderableType:
    """`narrow` fits it beside a table, where there is height to spare; `keys` mentions the app's."""
    if not any(entry.games_with_ice_time for entry in library.entries(filters)):
        raise QueryError(NO_ICE_TIME)
    first, second = subject_players(library, filters, pair)
    row = pair_row(library, filters, pair)
    ways = with_or_without(library, filters, pair)
    title = f"{first['label']} + {second['label']}"
    if row is None:
        top = heading(title, "no time together")
        lines = _strangers(library, filters, pair)
    else:
        estimated = "time estimated" if row["toi_source"] == "estimated" else ""
        top = heading(title, row["team"], counted(row["games"], "game"), estimated)
        lines = _findings(row, ways, games_table(library, filters, pair))
    without = _APART[filters.without]
    if filters.without == "all" and has_other_teams(library, filters, pair):
        without += ", and other teams"
    lines.insert(0, ("Without", f"{without} (a switches)" if keys else without))
    if row is None and not ways["toi_seconds"].iloc[-1] > 0:  # never teammates
        ways = ways.iloc[1:-1].copy()
    ways["situation"] = ways["situation"].map(_shortened)
    if narrow:
        rates = frame_table(ways[_COLUMNS[:6]], {"situation": ""})
        counts = frame_table(ways[[_COLUMNS[0], *_COLUMNS[6:], "cf_pct", "xgf_pct"]], {"situation": ""})
        return Group(top, "", rates, "", counts, "", facts(lines))
    return Group(top, frame_table(ways[_COLUMNS], {"situation": ""}), facts(lines))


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


def _strangers(library: Library, filters: Filters, pair: Subject) -> list[tuple[str, str]]:
    with suppress(QueryError):  # the ratings may be missing, or not cover these two
        row = in_average_company(library, filters, pair.ids).iloc[0]
        if pd.notna(row["neutral_net_per60"]):
            forecast = with_interval(row["neutral_net_per60"], row["neutral_low"], row["neutral_high"])
            return [("Forecast", f"{forecast} goals/60 at 5v5 in average company")]
    return []
