"""A match-up as a brief, for the command and the page."""

import pandas as pd

from hockeytui.analysis.lineups.line_matching import grid_headings, matching_grid
from hockeytui.analysis.lineups.lineup_brief import last_date
from hockeytui.analysis.lineups.matchup import SPECIAL_TEAMS_GAMES, Matchup, Side, special_teams_of
from hockeytui.analysis.lineups.matchup_words import ADDITIVE, findings, met_in_words
from hockeytui.analysis.lineups.roster import AVAILABLE
from hockeytui.core.brief import Brief, Listing
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.season_view import SeasonView

LINE_HEADINGS = {"neutral_net_per60": "Goals/60"}
UNIT_COLUMNS = ("special_unit", "surnames", "unit_missing", "toi_seconds", "goals_for", "goals_against")
GOALIE_HEADINGS = {"recent_starts": "Last 10", "rating_goalie": "Saved/60", "chance_if_starting": "Win%"}
_GOALIE_COLUMNS = ("team", "label", "in_net", "recent_starts", "rating_goalie", "chance_if_starting")
_FORECAST_COLUMNS = (
    "slot", "line_label", "matchup_net_per60", "matchup_low", "matchup_high", "line_defence", "met_seconds",
)  # fmt: skip
_CAVEATS = (
    "Forecasts are the goal difference per 60 minutes at 5v5, before goalies and home ice, with 90% "
    "intervals. Goals/60 is in average company. Defend is goals prevented, so higher is better.",
    "Head to head counts at least two of each line on the ice, and a few games of it are mostly luck.",
    "Lines come from each team's last five games. Injuries are known only from who dressed.",
)


def matchup_brief(library: Library, filters: Filters, matchup: Matchup) -> Brief:
    view = library.view(filters)
    away = matchup.away.sheet.team
    home = matchup.home.sheet.team
    parts = [_lines(side) for side in matchup.sides]
    parts += [_special_teams(side, special_teams_of(library, filters, side)) for side in matchup.sides]
    parts += [_goalies(matchup), _edges(matchup)]
    parts += [_against_their_best(side) for side in matchup.sides]
    parts += [_grid(view, matchup, side, "against") for side in matchup.sides]
    if matchup.meetings:
        parts += [_grid(view, matchup, side, "met") for side in matchup.sides]
    details = [str(view.entry.key), f"after {last_date(view, away, home)}"]
    notes = [note for side in matchup.sides for note in side.sheet.notes]
    return Brief(f"{away} at {home}", details, findings(view, matchup), parts, [*notes, ADDITIVE, *_CAVEATS])


def _lines(side: Side) -> Listing:
    columns = ("slot", "line_name", "ice_share_pct", "recent_seconds", "neutral_net_per60")
    note = "with their minutes together in the last 5 games"
    return Listing(
        f"{side.venue}_lines",
        f"{side.sheet.team}'s lines",
        side.sheet.lines,
        columns,
        LINE_HEADINGS,
        note,
        half_width=True,
    )


def _against_their_best(side: Side) -> Listing:
    target = side.matching.iloc[0]
    return Listing(
        f"{side.venue}_matching",
        f"{side.sheet.team} against {target['opponent_line']}",
        side.matching,
        _FORECAST_COLUMNS,
        {"matchup_net_per60": "Forecast", "matchup_low": "Low", "matchup_high": "High"},
        f"{target['opponent']}'s best attack; Met is real minutes",
        most_rows=len(side.sheet.lines),
        half_width=True,
    )


def _grid(view: SeasonView, matchup: Matchup, side: Side, measure: str) -> Listing:
    theirs = matchup.facing(side).sheet
    headings = grid_headings(theirs, view.players, measure)
    if measure == "against":
        name = "forecasts"
        title = f"{side.sheet.team} against each {theirs.team} line"
        note = "forecast goals per 60, by their centre"
    else:
        name = "head_to_head"
        title = f"{side.sheet.team} head to head"
        note = met_in_words(matchup)
    columns = ["slot", "line_label", *headings]
    return Listing(
        f"{side.venue}_{name}", title, matching_grid(side.matching), columns, headings, note, half_width=True
    )


def _special_teams(side: Side, units: pd.DataFrame) -> Listing:
    title = f"{side.sheet.team}'s special teams"
    note = f"minutes and goals in the last {SPECIAL_TEAMS_GAMES} games"
    return Listing(f"{side.venue}_special_teams", title, units, UNIT_COLUMNS, note=note, half_width=True)


def _goalies(matchup: Matchup) -> Listing:
    goalies = pd.concat([side.goalies for side in matchup.sides], ignore_index=True)
    with_team = goalies[goalies["in_net"] | (goalies["availability"] == AVAILABLE)]
    note = "starts in the last 10 games, and goals saved per 60"
    return Listing("goalies", "Goalies", with_team, _GOALIE_COLUMNS, GOALIE_HEADINGS, note, half_width=True)


def _edges(matchup: Matchup) -> Listing:
    title = "Where the chance comes from"
    teams = {f"{side.venue}_edge": side.sheet.team for side in matchup.sides}
    note = "goals a game over an average team"
    return Listing("edges", title, matchup.edges, list(matchup.edges.columns), teams, note, half_width=True)
