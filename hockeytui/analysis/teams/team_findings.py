"""What stands out about a team, in plain sentences. One whose figures are unknown is left out."""

from collections.abc import Iterator

import pandas as pd

from hockeytui.analysis.common.form import FORM_GAMES
from hockeytui.analysis.lines.roster import ABSENT, absence_words, newly_absent, team_roster
from hockeytui.analysis.ratings.stored_ratings import STEP
from hockeytui.analysis.teams.one_team_tables import TeamTables
from hockeytui.analysis.teams.standings import record_of, standings
from hockeytui.core.columns import row_with
from hockeytui.core.text import counted

_ORDINARY_PDO = 1.5  # points either side of 100
_LEAST_LINE_MINUTES = 60
_NOTABLE_GSAX = 1.0


def ordinal(number: int) -> str:
    is_teen = number % 100 in (11, 12, 13)
    return f"{number}{'th' if is_teen else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def place_in(league: pd.DataFrame, own: pd.Series, column: str) -> str:
    """Highest first."""
    return ordinal(1 + int((league[column] > own[column]).sum()))


def own_row(league: pd.DataFrame, team: str) -> pd.Series | None:
    return row_with(league, "team", team)


def recent_record(tables: TeamTables) -> str:
    recent = tables.games().head(FORM_GAMES).assign(has_plays=True)
    return record_of(standings(recent).iloc[0])


def record_line(league: pd.DataFrame, own: pd.Series) -> str:
    """`38-36-8, 84 points, 22nd of 30`"""
    if pd.isna(own["points"]):
        return record_of(own)
    points = counted(int(own["points"]), "point")
    return f"{record_of(own)}, {points}, {ordinal(int(own['standing']))} of {len(league)}"


def team_findings(tables: TeamTables) -> list[str]:
    key = "team findings", tables.team, tables.filters.scope
    return tables.library.cached(tables.filters, key, lambda: _findings(tables))


def _findings(tables: TeamTables) -> list[str]:
    league = tables.league()
    own = own_row(league, tables.team)
    if own is None:
        return [f"{tables.team} has no finished game among those chosen."]
    return [
        *_form(tables, own),
        *_even_strength(league, own),
        *_special_teams(league, own),
        *_lines(tables.most_used_lines()),
        *_absent(tables),
        *_goalie(tables.goalies()),
    ]


def _form(tables: TeamTables, own: pd.Series) -> Iterator[str]:
    if pd.isna(own["goals_scored"]):
        return
    sentence = f"They scored {counted(int(own['goals_scored']), 'goal')} and allowed {own['goals_allowed']}"
    if own["games_with_plays"] < own["games"]:
        sentence += f" in the {counted(int(own['games_with_plays']), 'game')} with plays"
    if own["games"] > FORM_GAMES:
        sentence += f", and went {recent_record(tables)} in their last {FORM_GAMES}"
    yield f"{sentence}."


def _even_strength(league: pd.DataFrame, own: pd.Series) -> Iterator[str]:
    if own[["xgf_pct_adj", "gf_pct"]].isna().any():
        return
    yield (
        f"At 5v5 they had {own['xgf_pct_adj']:.1f}% of the expected goals, allowing for score and venue "
        f"({place_in(league, own, 'xgf_pct_adj')}), and {own['gf_pct']:.1f}% of the goals "
        f"({place_in(league, own, 'gf_pct')})."
    )
    if pd.notna(own["pdo"]) and abs(own["pdo"] - 100) >= _ORDINARY_PDO:
        way = "for" if own["pdo"] > 100 else "against"
        yield (
            f"The percentages ran {way} them: they scored on {own['shooting_pct']:.1f}% of their shots and "
            f"saved {own['save_pct']:.1f}% (PDO {own['pdo']:.1f}). Much of that is usually luck."
        )


def _special_teams(league: pd.DataFrame, own: pd.Series) -> Iterator[str]:
    if own[["pp_pct", "pk_pct"]].notna().all():
        yield (
            f"The power play scored on {own['pp_pct']:.1f}% of its chances "
            f"({place_in(league, own, 'pp_pct')}), and the penalty kill stopped {own['pk_pct']:.1f}% "
            f"({place_in(league, own, 'pk_pct')})."
        )


def _lines(lines: pd.DataFrame) -> Iterator[str]:
    steady = lines[(lines["kind"] == "forwards") & (lines["toi_seconds"] >= 60 * _LEAST_LINE_MINUTES)]
    steady = steady.dropna(subset="xgf_pct").sort_values("xgf_pct")
    if len(steady) > 1:
        worst = steady.iloc[0]
        best = steady.iloc[-1]
        yield (
            f"Of the most-used lines, {best['line_name']} had the largest share of expected goals "
            f"({best['xgf_pct']:.0f}%), and {worst['line_name']} the smallest ({worst['xgf_pct']:.0f}%)."
        )


def _absent(tables: TeamTables) -> Iterator[str]:
    """Whom the latest lines and the rating lack."""
    view = tables.view
    if not tables.has_all_games or STEP not in view.fits or not view.season.has_ice_time.any():
        return
    roster = team_roster(view, tables.team)
    absent = newly_absent(roster[roster["availability"] == ABSENT])
    if len(absent):
        yield f"They have been without {absence_words(absent)}."


def _goalie(goalies: pd.DataFrame) -> Iterator[str]:
    if goalies.empty or not abs(goalies["gsax"].iloc[0]) >= _NOTABLE_GSAX:
        return
    busiest = goalies.iloc[0]
    way = "fewer" if busiest["gsax"] > 0 else "more"
    yield (
        f"{busiest['label']} allowed {abs(busiest['gsax']):.1f} {way} goals than expected in "
        f"{counted(int(busiest['games']), 'game')}."
    )
