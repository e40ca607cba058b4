"""A few plain sentences about a game, and what its data lacks."""

from collections.abc import Iterator

import pandas as pd

from hockeytui.analysis.games.game_charts import NO_LOCATIONS
from hockeytui.analysis.games.game_lines import game_lines
from hockeytui.analysis.games.game_plays import biggest_swings
from hockeytui.analysis.games.game_totals import WHOLE_GAME, goalie_totals, team_totals
from hockeytui.analysis.games.one_game import HOME, NO_LINE_UPS, Game
from hockeytui.core.text import counted
from models.season import REGULATION_PERIODS, UNBLOCKED

_COMEBACK = 0.25  # a winner's chance that is low enough to mention
_EVEN_CHANCES = 0.5  # expected goals between the teams
_NOTABLE_SAVES = 1.0  # goals above or below expected
_LEAST_LINE_SECONDS = 240
_ENDINGS = {"overtime": " in overtime", "shootout": " in a shootout"}
_ORDINALS = ("first", "second", "third")


def findings(game: Game) -> list[str]:
    return [_result(game), *_turning_point(game), *_chances(game), *_best_lines(game), *_goalies(game)]


def caveats(game: Game) -> Iterator[str]:
    if not game.has_ice_time:
        yield NO_LINE_UPS
    elif game.result["toi_source"] == "estimated":
        yield "Ice time is estimated from who was on for each play, so shifts and minutes are approximate."
    if game.season.events["x"][game.season.is_type(*UNBLOCKED)].isna().all():
        yield NO_LOCATIONS
    if game.xg is None:
        yield "Expected goals are not fitted for these games, so attempts stand in for them."
    goals = team_totals(game)["goals_for"].head(2).tolist()
    stated = [game.result["away_goals"], game.result["home_goals"]]
    if pd.notna(stated).all() and goals != stated:
        yield f"The plays hold {goals[0]} and {goals[1]} goals, which is not the final score."
    opening = "the forecast" if "predictions" in game.view.fits else "home ice alone, whoever the teams are"
    yield (
        f"The chance of winning opens at {opening}. "
        "It and expected goals are estimates. Attempts include blocked shots, and expected goals do not. "
        "One game is a small sample: it says what happened, and little about what will."
    )


def _result(game: Game) -> str:
    winner = game.result["winner"]
    if not winner:
        return "These files name no winner: the game was tied, or its end is missing."
    fewer, more = sorted([game.result["away_goals"], game.result["home_goals"]])
    score = f" {more}-{fewer}" if more > fewer else ""
    sentence = f"{winner} won{score}{_ENDINGS.get(game.result['decided_in'], '')}"
    chance = game.chance if game.side_of(winner) == HOME else 1 - game.chance
    if chance.min() >= _COMEBACK:
        return f"{sentence}."
    lowest = game.season.events.iloc[int(chance.argmin())]
    size = "under 1%" if chance.min() < 0.01 else f"{chance.min():.0%}"
    return f"{sentence}, after its chance had fallen to {size} in {_period(lowest['period'])}."


def _turning_point(game: Game) -> Iterator[str]:
    for play in biggest_swings(game).head(1).to_dict("records"):
        whose = f"{play['short']}'s" if play["short"] else "a"
        yield (
            f"The biggest swing was {whose} {play['play']} at {play['clock']} of {_period(play['period'])}, "
            f"which moved {play['team']}'s chance by {play['swing_pct']:+.0f} points."
        )


def _chances(game: Game) -> Iterator[str]:
    if game.xg is None:
        return
    totals = team_totals(game)
    whole = totals[totals["game_part"] == WHOLE_GAME].sort_values("xg_for", ascending=False)
    most, fewest = whole["xg_for"]
    ahead, behind = whole["team"]
    if most - fewest < _EVEN_CHANCES:
        yield f"Expected goals were about even: {most:.1f} for {ahead}, and {fewest:.1f} for {behind}."
    else:
        yield f"{ahead} had the better chances, with {most:.1f} expected goals to {fewest:.1f}."


def _best_lines(game: Game) -> Iterator[str]:
    if not game.has_ice_time:
        return
    lines = game_lines(game)
    lines = lines[lines["slot"].str.startswith("F") & (lines["toi_seconds"] >= _LEAST_LINE_SECONDS)]
    margin = lines["attempts_for"] - lines["attempts_against"]
    for team in game.teams:
        if (lines["team"] == team).any():
            best = lines.loc[margin[lines["team"] == team].idxmax()]
            outshot = best["attempts_for"] < best["attempts_against"]
            role = "least outshot line" if outshot else "best line by attempts"
            yield (
                f"{team}'s {role} was {best['surnames']}: {best['attempts_for']} for and "
                f"{best['attempts_against']} against in {best['toi_seconds'] / 60:.0f} minutes at 5v5."
            )


def _goalies(game: Game) -> Iterator[str]:
    goalies = goalie_totals(game)
    for goalie in goalies[goalies["gsax"].abs() >= _NOTABLE_SAVES].to_dict("records"):
        saves = goalie["shots_against"] - goalie["goals_against"]
        yield (
            f"{goalie['label']} stopped {saves} of {counted(goalie['shots_against'], 'shot')}, and allowed "
            f"{abs(goalie['gsax']):.1f} goals {'fewer' if goalie['gsax'] > 0 else 'more'} than expected."
        )


def _period(number: int) -> str:
    return f"the {_ORDINALS[number - 1]} period" if number <= REGULATION_PERIODS else "overtime"
