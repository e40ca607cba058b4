"""What stands out in a match-up, in plain sentences."""

from collections.abc import Iterator
from itertools import chain, permutations

import pandas as pd

from hockeytui.analysis.common.form import FORM_GAMES
from hockeytui.analysis.lines.roster import FORMER, absence_words, newly_absent
from hockeytui.analysis.lineups.matchup import Matchup, Side
from hockeytui.core.season_view import SeasonView

_LEAST_MET_SECONDS = 300  # of a line in the teams' meetings, to tell whom it faced
_LEAST_MET_SHARE = 0.3  # any line gets a quarter by chance, and today's may not have been together then


def findings(view: SeasonView, matchup: Matchup, states: pd.DataFrame) -> list[str]:
    return [
        " ".join([chance_in_words(matchup), *edge_in_words(matchup)]),
        *changes_in_words(view, matchup),
        *matching_in_words(matchup),
        *special_teams_in_words(states),
        *absences_in_words(matchup),
    ]


def chance_in_words(matchup: Matchup) -> str:
    def team(side: Side) -> str:
        in_net = side.sheet.in_net
        goalie = side.sheet.goalies["short"][in_net[0]] if in_net else "an average goalie"
        return f"{side.sheet.team} {side.chance:.0%} with {goalie}"

    return f"Win chance: {team(matchup.away)}, {team(matchup.home)}."


def edge_in_words(matchup: Matchup) -> Iterator[str]:
    """What the chance turns on most."""
    edges = matchup.edges.iloc[:-2].set_index("edge_source")  # without home ice, and the sum
    lead = edges["home_edge"] - edges["away_edge"]
    source = str(lead.abs().idxmax())
    if round(lead[source], 2):
        team = (matchup.home if lead[source] > 0 else matchup.away).sheet.team
        yield f"The largest edge is {team}'s {source.lower()}, worth {abs(lead[source]):.2f} goals a game."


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
    sentences = [f"Changed: {', '.join(changes)}."] if changes else []
    if tired := [side.sheet.team for side in matchup.sides if side.sheet.request.tired]:
        sentences.append(f"{' and '.join(tired)} played the day before.")
    otherwise = f"Without that, {matchup.home.sheet.team} would be at {matchup.unchanged_home_chance:.0%}."
    return [" ".join([*sentences, otherwise])]


def matching_in_words(matchup: Matchup) -> Iterator[str]:
    """The home team first, since its coach has the last change."""
    for side in reversed(matchup.sides):
        if sentences := [*_meetings_in_words(matchup, side), *_habit_in_words(side)]:
            yield " ".join(sentences)


def lead_in_words(matchup: Matchup) -> str:
    """One sentence of the matching: from their meetings if those tell, or else the home team's habit."""
    met = [sentence for side in reversed(matchup.sides) for sentence in _meetings_in_words(matchup, side)]
    return next(chain(met, _habit_in_words(matchup.home)), "")


def _habit_in_words(side: Side) -> Iterator[str]:
    column = f"{side.venue}_share_pct"
    known = side.deployment.dropna(subset=[column, "usual_share_pct"])
    if known["kind"].nunique() < 2:
        return
    centre, defender = known.loc[known.groupby("kind", sort=False)[column].idxmax()].to_dict("records")
    where = "At home" if side.venue == "home" else "On the road"
    yield (
        f"{where}, {side.sheet.team} has {centre['led_by']} on for {centre[column]:.0f}% of the opposing top "
        f"forward's minutes ({centre['usual_share_pct']:.0f}% of all), "
        f"and {defender['led_by']} for {defender[column]:.0f}% ({defender['usual_share_pct']:.0f}%)."
    )


def _most_against_the_top(side: Side) -> pd.Series:
    """The forward line that met the other team's first most."""
    rows = side.matching.query("opponent_slot == 'F1' and kind == 'forwards'")
    return rows.nlargest(1, "met_seconds").iloc[0]


def _meetings_in_words(matchup: Matchup, side: Side) -> Iterator[str]:
    is_top_against_top = all(_most_against_the_top(one)["slot"] == "F1" for one in matchup.sides)
    if is_top_against_top and side is matchup.away:  # the home team's sentence tells it
        return
    most = _most_against_the_top(side)
    whole = most["opponent_seconds"]
    if whole >= _LEAST_MET_SECONDS and most["met_seconds"] >= _LEAST_MET_SHARE * whole:
        target = side.view.players["short"][side.opponent.lineup[0].lines[0, 1]]
        yield (
            f"{side.sheet.team}'s {most['line_label']} had {most['met_seconds'] / 60:.0f} of the "
            f"{target} line's {whole / 60:.0f} minutes when they met."
        )


def special_teams_in_words(states: pd.DataFrame) -> Iterator[str]:
    if len(states) < 2 or states[["pp_pct", "pk_pct"]].isna().any(axis=None):
        return
    yield (
        "; ".join(
            f"{attack['team']}'s power play ({attack['pp_pct']:.1f}%, {attack['pp_pct_place']}) meets "
            f"{defence['team']}'s kill ({defence['pk_pct']:.1f}%, {defence['pk_pct_place']})"
            for attack, defence in permutations(states.to_dict("records"))
        )
        + "."
    )


def form_in_words(states: pd.DataFrame) -> Iterator[str]:
    said = [
        f"{state['team']} {state['recent_record']}, with {state['form_xgf_pct']:.0f}% of the expected goals"
        for state in states.to_dict("records")
        if pd.notna(state.get("form_xgf_pct"))
    ]
    if said:
        yield f"Last {FORM_GAMES} games: {'; '.join(said)}."


def absences_in_words(matchup: Matchup) -> list[str]:
    sentences = []
    for side in matchup.sides:
        absent = newly_absent(side.sheet.absent)
        missing = [absence_words(absent)] if len(absent) else []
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
