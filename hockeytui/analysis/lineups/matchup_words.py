"""What stands out in a match-up, in plain sentences."""

from hockeytui.analysis.lines.roster import FORMER, absence_words
from hockeytui.analysis.lineups.matchup import Matchup, Side
from hockeytui.core.season_view import SeasonView

ADDITIVE = (
    "Forecasts add up each skater's rating, so the same line is best against everyone, and what one "
    "match gains, the others give back. They show who can best afford the hard minutes, but cannot see a "
    "clash of styles."
)


def findings(view: SeasonView, matchup: Matchup) -> list[str]:
    sentences = [chance_in_words(matchup), *changes_in_words(view, matchup)]
    sentences += [matching_in_words(side) for side in matchup.sides]
    return sentences + absences_in_words(matchup)


def chance_in_words(matchup: Matchup) -> str:
    def team(side: Side) -> str:
        in_net = side.sheet.in_net
        goalie = side.sheet.goalies["short"][in_net[0]] if in_net else "an average goalie"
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
        sentence += (
            f"; {tightest['line_name']} would allow the least, "
            f"but comes out at {tightest['matchup_net_per60']:+z.2f}"
        )
    return f"{sentence}."


def absences_in_words(matchup: Matchup) -> list[str]:
    sentences = []
    for side in matchup.sides:
        missing = [absence_words(side.sheet.absent)] if len(side.sheet.absent) else []
        goalies = side.sheet.goalies
        for first in goalies.index[:1]:  # he has the most starts
            if goalies["availability"][first] == FORMER and not goalies["in_net"][first]:
                missing.append(f"{goalies['short'][first]} in goal")
        if missing:
            sentences.append(f"{side.sheet.team} has been without {' and '.join(missing)}.")
    return sentences


def met_in_words(matchup: Matchup) -> str:
    if not matchup.meetings:
        return "These teams have not met this season."
    games = "game" if matchup.meetings == 1 else "games"
    return f"5v5 minutes, and attempts for-against, in {matchup.meetings} {games}"
