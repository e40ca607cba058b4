"""A few plain sentences about a game, and what its data lacks."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from hockeytui.analysis.games.game_charts import NO_LOCATIONS
from hockeytui.analysis.games.game_lines import NO_LINES, main_lines, sides_of, surnames
from hockeytui.analysis.games.game_plays import biggest_swings
from hockeytui.analysis.games.game_totals import WHOLE_GAME, goalie_saves, team_rows
from hockeytui.analysis.games.one_game import AWAY, HOME, NO_LINE_UPS, PlayedGame
from hockeytui.core.text import counted
from models.season import REGULATION_PERIODS, UNBLOCKED

_COMEBACK = 0.25  # a winner's chance that is low enough to mention
_EVEN_CHANCES = 0.5  # expected goals between the teams
_NOTABLE_SAVES = 1.0  # goals above or below expected
_LEAST_LINE_SECONDS = 240
_ENDINGS = {"overtime": " in overtime", "shootout": " in a shootout"}
_ORDINALS = ("first", "second", "third")


def findings(game: PlayedGame) -> list[str]:
    return [_result(game), *_turning_point(game), *_chances(game), *_best_lines(game), *_goalies(game)]


def data_gaps(game: PlayedGame) -> Iterator[str]:
    """What this game's own data lacks."""
    if not game.has_ice_time:
        yield NO_LINE_UPS
    elif not (main_lines(game, AWAY) and main_lines(game, HOME)):
        yield NO_LINES
    if game.has_ice_time and game.result["reason"]:
        yield f"This game's data has gaps: {game.result['reason']}."
    if game.result["toi_source"] == "estimated":
        yield "Ice time is estimated from who was on for each play, so shifts and minutes are approximate."
    unplaced = np.isnan(game.season.events["x"].to_numpy()[game.season.is_type(*UNBLOCKED)])
    if len(unplaced) and unplaced.all():
        yield NO_LOCATIONS
    if game.xg is None:
        yield "Expected goals are not fitted for these games, so attempts stand in for them."
    goals = [row["goals_for"] for row in team_rows(game) if row["game_part"] == WHOLE_GAME]
    stated = [game.result["away_goals"], game.result["home_goals"]]
    if pd.notna(stated).all() and goals != stated:
        yield f"The plays add up to {goals[0]}-{goals[1]}, which is not the final score."


def caveats(game: PlayedGame) -> Iterator[str]:
    yield from data_gaps(game)
    opening = "the forecast" if "predictions" in game.view.fits else "home ice alone, whoever the teams are"
    yield (
        f"The chance of winning opens at {opening}. "
        "It and expected goals are estimates. Attempts include blocked shots, and expected goals do not. "
        "One game is a small sample: it says what happened, and little about what will."
    )


def _result(game: PlayedGame) -> str:
    winner = game.result["winner"]
    if not winner:
        return "These files name no winner: the game was tied, or its end is missing."
    fewer, more = sorted([game.result["away_goals"], game.result["home_goals"]])
    score = f" {more}-{fewer}" if more > fewer else ""
    sentence = f"{winner} won{score}{_ENDINGS.get(game.result['decided_in'], '')}"
    chance = game.chance if game.side_of(winner) == HOME else 1 - game.chance
    if chance.min() >= _COMEBACK:
        return f"{sentence}."
    period = game.season.events["period"].iloc[int(chance.argmin())]
    size = "under 1%" if chance.min() < 0.01 else f"{chance.min():.0%}"
    return f"{sentence}, after its chance had fallen to {size} in {_period(period)}."


def _turning_point(game: PlayedGame) -> Iterator[str]:
    swings = biggest_swings(game)
    if len(swings):
        play = swings.iloc[0]
        whose = f"{play['short']}'s" if play["short"] else "a"
        yield (
            f"The biggest swing was {whose} {play['play']} at {play['clock']} of {_period(play['period'])}, "
            f"which moved {play['team']}'s chance by {play['swing_pct']:+.0f} points."
        )


def _chances(game: PlayedGame) -> Iterator[str]:
    if game.xg is None:
        return
    whole = [row for row in team_rows(game) if row["game_part"] == WHOLE_GAME]
    (fewest, behind), (most, ahead) = sorted((row["xg_at_goalie"], row["team"]) for row in whole)
    if most - fewest < _EVEN_CHANCES:
        yield f"Expected goals were about even: {most:.1f} for {ahead}, and {fewest:.1f} for {behind}."
    else:
        yield f"{ahead} had the better chances, with {most:.1f} expected goals to {fewest:.1f}."
    if apart := [f"{row['xg_empty_net']:.1f} for {row['team']}" for row in whole if row["xg_empty_net"]]:
        yield f"That leaves out shots at an empty net, worth {' and '.join(apart)}."


def _best_lines(game: PlayedGame) -> Iterator[str]:
    for side, team in enumerate(game.teams if game.has_ice_time else []):
        lines = [line for line in main_lines(game, side) if line.slot.startswith("F")]
        sums = game.sums([sides_of(game, line) for line in lines])
        margin = (sums["attempts_for"] - sums["attempts_against"])[sums["toi_seconds"] >= _LEAST_LINE_SECONDS]
        if len(margin):
            place = int(margin.index[int(margin.argmax())])
            best = sums.iloc[place]
            role = "least outshot line" if margin[place] < 0 else "best line by attempts"
            yield (
                f"{team}'s {role} was {surnames(game, lines[place])}: {best['attempts_for']:.0f} for and "
                f"{best['attempts_against']:.0f} against in {best['toi_seconds'] / 60:.0f} minutes at 5v5."
            )


def _goalies(game: PlayedGame) -> Iterator[str]:
    for goalie in goalie_saves(game).to_dict("records"):
        if abs(goalie["gsax"]) >= _NOTABLE_SAVES:
            name = game.view.players["label"].iloc[goalie["player"]]
            direction = "fewer" if goalie["gsax"] > 0 else "more"
            yield (
                f"{name} stopped {goalie['saves']} of {counted(goalie['shots_against'], 'shot')}, "
                f"and allowed {abs(goalie['gsax']):.1f} goals {direction} than expected."
            )


def _period(number: int) -> str:
    return f"the {_ORDINALS[number - 1]} period" if number <= REGULATION_PERIODS else "overtime"
