"""The playoff race in a few sentences."""

from collections.abc import Iterator

import pandas as pd

from hockeytui.analysis.race.race import Race
from hockeytui.core.glossary import term

_IN_DOUBT = (15, 85)  # percent
_MOST_NAMED = 6


def in_percent(chance: float) -> str:
    return f"{term('playoff_pct').show(chance)}%"


def _listed(teams: pd.DataFrame, column: str) -> str:
    return ", ".join(f"{team} {in_percent(chance)}" for team, chance in teams[["team", column]].to_numpy())


def league_findings(race: Race) -> Iterator[str]:
    teams = race.outlook
    if not race.end_is_known:
        return
    if race.chances is None:
        best = teams.nlargest(1, "projected_points").iloc[0]
        yield f"{best['team']} is on course for the most points, {best['projected_points']:.0f}."
        return
    alive = teams[teams["title_pct"] > 0].sort_values("title_pct", ascending=False)
    if len(alive) == 1:
        yield f"{alive['team'].iloc[0]} won the title."
    else:
        yield f"The likeliest champions are {_listed(alive.head(3), 'title_pct')}."
    close = teams[teams["playoff_pct"].between(*_IN_DOUBT)]
    for conference, rivals in close.groupby("conference"):
        closest = (rivals["playoff_pct"] - 50).abs().nsmallest(_MOST_NAMED).index
        rivals = rivals.loc[closest].sort_values("playoff_pct", ascending=False)
        where = f" in the {conference!s} conference" if conference else ""
        yield f"The playoffs are most in doubt{where} for {_listed(rivals, 'playoff_pct')}."


def team_findings(race: Race, team: str, games: pd.DataFrame, stakes: pd.DataFrame) -> Iterator[str]:
    """From its `next_games` and its `games_that_matter`."""
    own = race.outlook[race.outlook["team"] == team].iloc[0]
    if own["projected_points_low"] < own["projected_points_high"]:
        yield (
            f"{team} has {own['points']} points from {own['games']} games, and is on course for "
            f"{own['projected_points']:.0f}; nine seasons in ten end between {own['projected_points_low']} "
            f"and {own['projected_points_high']}."
        )
    else:
        has = "finished with" if race.end_is_known else "has"
        yield f"{team} {has} {own['points']} points from {own['games']} games."
    if race.chances is not None:
        yield _chances(team, own["playoff_pct"], own["title_pct"])
    if len(games) and pd.notna(games["win_pct"].iloc[0]):
        game = games.iloc[0]
        when = f"on {game['date']}" if game["date"] else "on a day to be set"
        yield f"Next is {game['away']} at {game['home']} {when}, with a {in_percent(game['win_pct'])} chance."
    if len(stakes):
        game = stakes.iloc[0]
        worse, better = sorted(game[["playoff_pct_if_away_wins", "playoff_pct_if_home_wins"]])
        yield (
            f"{game['away']} at {game['home']} on {game['date']} matters most in the next week: the playoff "
            f"chance is {in_percent(better)} if {game['better_winner']} wins in regulation, and "
            f"{in_percent(worse)} if it loses so."
        )


def _chances(team: str, playoffs: float, title: float) -> str:
    if playoffs == 0:
        return f"{team} is out of the playoffs."
    if title in (0, 100):
        return f"{team} {'won the title' if title else 'made the playoffs, and was beaten'}."
    place = (
        "It has a playoff place"
        if playoffs == 100
        else f"Its chance of the playoffs is {in_percent(playoffs)}"
    )
    return f"{place}, and its chance of the title is {in_percent(title)}."
