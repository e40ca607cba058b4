"""A match-up in words and small tables, for the command, the page and the screen's card."""

import pandas as pd

from hockeytui.analysis.lineups.line_matching import grid_headings, matching_grid
from hockeytui.analysis.lineups.line_tables import absence_words
from hockeytui.analysis.lineups.lineup_brief import last_date
from hockeytui.analysis.lineups.matchup import Matchup, Side, special_teams_of
from hockeytui.analysis.lineups.roster import AVAILABLE, FORMER
from hockeytui.core.brief import Brief, Listing
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.season_view import SeasonView

LINE_HEADINGS = {"neutral_net_per60": "Goals/60"}
UNIT_COLUMNS = ("special_unit", "surnames", "toi_seconds", "goals_for", "goals_against")
GOALIE_COLUMNS = ("team", "label", "in_net", "recent_starts", "rating_goalie", "chance_if_starting")
FORECAST_COLUMNS = (
    "slot", "line_name", "matchup_net_per60", "matchup_low", "matchup_high", "line_defence", "met_seconds",
)  # fmt: skip
ADDITIVE = (
    "Forecasts add up each skater's rating, so the same line is best against everyone, and what one "
    "match gains, the others give back. They show who can best afford the hard minutes, but cannot see a "
    "clash of styles."
)
_CAVEATS = (
    "Forecasts are the goal difference per 60 minutes at 5v5, before goalies and home ice, with 90% "
    "intervals. Goals/60, Attack and Defend are in average company; higher is better in all three.",
    "Head to head counts at least two of each line on the ice, and a few games of it are mostly luck.",
    "Lines come from each team's last five games. Injuries are known only from who dressed.",
)


def matchup_brief(library: Library, filters: Filters, matchup: Matchup) -> Brief:
    view = library.view(filters)
    away = matchup.away.sheet.team
    home = matchup.home.sheet.team
    parts = [_lines(side) for side in matchup.sides]
    parts += [_against_their_best(side) for side in matchup.sides]
    parts += [_grid(view, matchup, side, "against") for side in matchup.sides]
    if matchup.meetings:
        parts += [_grid(view, matchup, side, "met") for side in matchup.sides]
    parts += [_special_teams(side, special_teams_of(library, filters, side)) for side in matchup.sides]
    goalies = goalies_of(matchup)
    with_team = goalies["in_net"] | (goalies["availability"] == AVAILABLE)
    parts += [
        Listing(
            "goalies",
            "Goalies",
            goalies[with_team],
            GOALIE_COLUMNS,
            {"recent_starts": "Last 10", "chance_if_starting": "Win%"},
            "starts, and goals saved per 60",
            half_width=True,
        ),
        Listing(
            "edges",
            "Where the chance comes from",
            matchup.edges,
            list(matchup.edges),
            {"away_edge": away, "home_edge": home},
            "goals a game over an average team",
            half_width=True,
        ),
    ]
    details = [str(view.entry.key), f"after {last_date(view, away, home)}"]
    notes = [note for side in matchup.sides for note in side.sheet.notes]
    return Brief(f"{away} at {home}", details, findings(view, matchup), parts, [*notes, ADDITIVE, *_CAVEATS])


def goalies_of(matchup: Matchup) -> pd.DataFrame:
    return pd.concat([side.goalies for side in matchup.sides], ignore_index=True)


def findings(view: SeasonView, matchup: Matchup) -> list[str]:
    sentences = [chance_in_words(matchup), *changes_in_words(view, matchup)]
    sentences += [matching_in_words(side) for side in matchup.sides]
    return sentences + absences_in_words(matchup)


def chance_in_words(matchup: Matchup) -> str:
    def team(side: Side) -> str:
        goalies = side.goalies["short"][side.goalies["in_net"]]
        goalie = goalies.iloc[0] if len(goalies) else "an average goalie"
        return f"{side.sheet.team} {side.chance:.0%} with {goalie}"

    return f"Win chance: {team(matchup.away)}, {team(matchup.home)}."


def changes_in_words(view: SeasonView, matchup: Matchup) -> list[str]:
    if matchup.unchanged_home_chance is None:
        return []
    short = view.players.set_index("player_id")["short"]
    changes = []
    for side in matchup.sides:
        request = side.sheet.request
        changes += [f"{short[player]} out" for player in request.injured]
        changes += [f"{short[player]} in" for player in request.added if player not in request.injured]
        changes += [f"{short[request.goalie]} in net"] if request.goalie else []
        changes += [f"{request.team} tired"] if request.tired else []
    before = f"{matchup.home.sheet.team} was at {matchup.unchanged_home_chance:.0%}"
    return [f"Changed: {', '.join(changes)}. Before that, {before}."]


def matching_in_words(side: Side) -> str:
    """Whom to send out against the other team's most dangerous line."""
    rows = side.matching.iloc[: len(side.sheet.lines)]
    target = rows.iloc[0]
    forwards, pairs = (rows[rows["kind"] == kind] for kind in ("forwards", "defence"))
    best_line = forwards.nlargest(1, "matchup_net_per60").iloc[0]
    best_pair = pairs.nlargest(1, "matchup_net_per60").iloc[0]
    tightest = forwards.nlargest(1, "line_defence").iloc[0]
    sentence = (
        f"Against {target['opponent_line']}, {side.sheet.team} does best with {best_line['line_name']} "
        f"({best_line['matchup_net_per60']:+z.2f} goals per 60) and {best_pair['line_name']}"
    )
    if tightest["slot"] != best_line["slot"]:
        sentence += f"; {tightest['line_name']} would allow the least"
    return f"{sentence}."


def absences_in_words(matchup: Matchup) -> list[str]:
    sentences = []
    for side in matchup.sides:
        missing = [absence_words(side.sheet.absent)] if len(side.sheet.absent) else []
        for goalie in side.goalies.nlargest(1, "season_starts").to_dict("records"):
            if goalie["availability"] == FORMER and not goalie["in_net"]:
                missing.append(f"{goalie['short']} in goal")
        if missing:
            sentences.append(f"{side.sheet.team} has been without {' and '.join(missing)}.")
    return sentences


def _lines(side: Side) -> Listing:
    columns = (
        "slot",
        "line_name",
        "ice_share_pct",
        "recent_seconds",
        "line_offence",
        "line_defence",
        "neutral_net_per60",
    )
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
        FORECAST_COLUMNS,
        {"matchup_low": "Low", "matchup_high": "High"},
        f"{target['opponent']}'s best attack",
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


def met_in_words(matchup: Matchup) -> str:
    if not matchup.meetings:
        return "These teams have not met this season."
    games = "game" if matchup.meetings == 1 else "games"
    return f"5v5 minutes, and attempts for-against, in {matchup.meetings} {games}"


def _special_teams(side: Side, units: pd.DataFrame) -> Listing:
    title = f"{side.sheet.team}'s special teams"
    note = "minutes and goals in the last 10 games, of those who dress"
    return Listing(f"{side.venue}_special_teams", title, units, UNIT_COLUMNS, note=note, half_width=True)
