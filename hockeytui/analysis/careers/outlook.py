"""A player's value, rating and projection in words: lines for his card, and sentences for his brief."""

from collections.abc import Iterator

import pandas as pd

from hockeytui.analysis.careers.career import RatedSeason
from hockeytui.analysis.ratings.stored_ratings import player_columns
from hockeytui.core.marks import with_interval
from hockeytui.core.text import counted

_PEOPLE = {"forwards": "forwards", "defence": "defenders"}
_NOTABLE_GOALS = 1.0


def who_it_is(rated: RatedSeason) -> list[str]:
    """His position, teams, age and hand, as far as they are known."""
    player = rated.player
    age = player_columns(rated.view, ["age"])["age"][rated.row]
    hand = rated.view.season.players["shoots"][rated.row]
    return [
        player["position"],
        player["team"],
        f"age {age:.0f}" if pd.notna(age) else "",
        f"{'catches' if rated.is_goalie else 'shoots'} {hand}" if hand else "",
    ]


def outlook_lines(rated: RatedSeason) -> list[tuple[str, str]]:
    own = rated.profile
    if own is None:
        return []
    lines = [("Value", f"{_goals(own)}, {_place(rated, own)}")]
    if pd.notna(own[rated.rating]):
        lines.append(("Rating", f"{_rating(rated, own)} {_rating_unit(rated)}"))
    lines.append(("Next", f"{_goals(rated.projection)} of value in {rated.next_season}"))
    return lines


def outlook_sentences(rated: RatedSeason, parts: pd.DataFrame) -> Iterator[str]:
    """`parts` are his `value_parts`, of which a goalie has none."""
    own = rated.profile
    if own is None:
        return
    yield (
        f"In {rated.view.entry.key} {rated.player['short']} was worth {_goals(own)} over a replacement, or "
        f"{own['value_wins']:+z.1f} wins: {_place(rated, own)}."
    )
    if len(parts):
        yield from _best_and_worst(rated.player["short"], parts)
    if pd.notna(own[rated.rating]):
        yield f"The rating is {_rating(rated, own)} {_rating_unit(rated)}, where 0 is average."
    following = rated.projection
    age = f", at {following['age']:.0f}," if pd.notna(following["age"]) else ","
    games = "" if rated.is_goalie else f" in {counted(round(following['projected_games']), 'game')}"
    yield f"For {rated.next_season}{age} the projected value is {_goals(following)}{games}."
    if pd.notna(following["projected_points"]):
        yield (
            "That comes with {projected_goals:.0f} goals and {projected_assists:.0f} assists, for "
            "{projected_points_low:.0f} to {projected_points_high:.0f} points."
        ).format_map(following)


def _best_and_worst(name: str, parts: pd.DataFrame) -> Iterator[str]:
    ordered = parts.sort_values("part_goals", ascending=False, kind="stable")
    named = ordered["value_part"].str.lower() + ordered["part_goals"].map(" ({:+.1f})".format)
    clauses = []
    if best := named[ordered["part_goals"] >= _NOTABLE_GOALS].tolist()[:2]:
        clauses.append(f"gains most by {' and '.join(best)}")
    if worst := named[ordered["part_goals"] <= -_NOTABLE_GOALS].tolist():
        clauses.append(f"loses most by {worst[-1]}")
    if clauses:
        yield f"{name} {', and '.join(clauses)}."


def _goals(figures: pd.Series) -> str:
    value, low, high = (figures[f"value_goals{bound}"] for bound in ("", "_low", "_high"))
    return f"{value:+z.1f} ({low:+z.1f} to {high:+z.1f}) goals"


def _rating(rated: RatedSeason, own: pd.Series) -> str:
    return with_interval(own[rated.rating], own[f"{rated.rating}_low"], own[f"{rated.rating}_high"])


def _rating_unit(rated: RatedSeason) -> str:
    return "goals saved per 60" if rated.is_goalie else "goals per 60 at 5v5"


def _place(rated: RatedSeason, own: pd.Series) -> str:
    values = rated.peers(own)["value_goals"]
    people = "goalies" if rated.is_goalie else _PEOPLE.get(rated.player["group"], "skaters")
    return f"No. {(values > own['value_goals']).sum() + 1} of {len(values)} {people}"
