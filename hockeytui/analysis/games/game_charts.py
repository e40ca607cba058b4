"""What a game's pictures show. A page draws them as SVG, and a terminal in characters."""

from typing import Any

import numpy as np
import pandas as pd

from hockeytui.analysis.games.game_lines import main_lines
from hockeytui.analysis.games.game_plays import game_plays
from hockeytui.analysis.games.one_game import AWAY, HOME, PlayedGame, period_name
from hockeytui.core.charts import RunningTotals, ShiftChart, ShotMap, WinChance
from hockeytui.core.errors import QueryError
from hockeytui.core.text import counted
from models.season import ATTEMPTS, POWER_PLAY
from models.season.positions import DEFENCE

NO_LOCATIONS = "This game does not say where its shots were taken, so there is no shot map."


def win_chance(game: PlayedGame) -> WinChance:
    steps = _steps(_times(game), game.chance, game.pregame_chance)
    caption = "An estimate. The bands are power plays."
    return WinChance("Chance of winning", caption, steps=steps, **_timeline(game))


def running_totals(game: PlayedGame) -> RunningTotals:
    """Expected goals, or attempts where the game has none."""
    season = game.season
    has_xg = game.xg is not None
    values = np.nan_to_num(game.xg) if game.xg is not None else season.is_type(*ATTEMPTS).astype(float)
    steps = []
    for side in (AWAY, HOME):
        own = (season.events["home"].to_numpy() == side) & (values > 0) & ~game.at_an_empty_net
        steps.append(_steps(_times(game)[own], np.cumsum(values[own]), 0))
    return RunningTotals(
        "Expected goals" if has_xg else "Shot attempts",
        "At all strengths, without shots at an empty net. Dots are goals.",
        steps=steps,
        number_format=".1f" if has_xg else ".0f",
        **_timeline(game),
    )


def shift_chart(game: PlayedGame) -> ShiftChart:
    game.require_ice_time()
    skaters = pd.concat([_bench(game, side) for side in (AWAY, HOME)], ignore_index=True)
    shifts = [
        _spells(game, game.on_ice[player]).assign(skater=place)
        for place, player in enumerate(skaters["player"])
    ]
    estimated = (
        "Estimated from who was on for each play. " if game.result["toi_source"] == "estimated" else ""
    )
    caption = (
        f"{estimated}By line, with minutes at all strengths. Power plays are shaded, and lines mark goals."
    )
    return ShiftChart("Shifts", caption, skaters=skaters, shifts=pd.concat(shifts), **_timeline(game))


def shift_list(game: PlayedGame) -> pd.DataFrame:
    """A row for each shift of each skater."""
    chart = shift_chart(game)
    shifts = chart.shifts.reset_index(drop=True)
    skaters = chart.skaters.iloc[shifts["skater"]].reset_index(drop=True)
    starts = np.array([period.start for period in game.periods])
    period = np.searchsorted(starts, shifts["start"], side="right")
    table = game.view.players[["player_id", "label"]].iloc[skaters["player"]].reset_index(drop=True)
    return game.labelled(
        table.assign(
            team=np.array(game.teams)[skaters["side"]],
            slot=skaters["slot"],
            period=period,
            second=shifts["start"] - starts[period - 1],
            toi_seconds=shifts["end"] - shifts["start"],
        )
    )


def shot_map(game: PlayedGame, attempts: pd.DataFrame) -> ShotMap:
    """Blocked shots are left out, since feeds record where the blocker stood."""
    unblocked = attempts[attempts["play"] != "blocked shot"]
    shots = unblocked.dropna(subset=["x", "y"])
    if shots.empty and len(unblocked):
        raise QueryError(NO_LOCATIONS)
    side = (shots["team"] == game.teams[HOME]).astype(int)
    towards = 2 * side - 1  # turning the rink round keeps a left winger on his left
    ends = []
    for team in game.teams:
        own = unblocked[unblocked["team"] == team]
        at_the_goalie = own["xg"][~game.at_an_empty_net[own.index]]
        xg = "" if game.xg is None else f", {at_the_goalie.sum():.1f} xG"
        ends.append(f"{team}: {counted((own['play'] == 'goal').sum(), 'goal')}, {len(own)} unblocked{xg}")
    caption = "Stars are goals, dots saves and crosses misses, sized by xG."
    if game.at_an_empty_net.any():
        caption += " The totals of xG leave out the empty net."
    if missing := len(unblocked) - len(shots):
        caption += f" Not drawn: {counted(missing, 'attempt')} without a location."
    points = shots[["play", "xg"]].assign(
        x=shots["x"] * towards, y=shots["y"] * towards, side=side, tip=_tips(shots)
    )
    return ShotMap("Shots", caption, ends, points)


def _times(game: PlayedGame) -> np.ndarray:
    return game.elapsed(game.season.events["period"], game.season.events["second"])


def _steps(times: np.ndarray, values: np.ndarray, first: float) -> pd.DataFrame:
    return pd.DataFrame({"time": np.append([0], times), "value": np.append([first], values)})


def _tips(plays: pd.DataFrame) -> list[str]:
    return [
        f"{period_name(play['period'])} {play['clock']} {play['team']} {play['play']}: {play['label']}"
        + ("" if pd.isna(play["xg"]) else f", xG {play['xg']:.2f}")
        for play in plays[["period", "clock", "team", "play", "label", "xg"]].to_dict("records")
    ]


def _timeline(game: PlayedGame) -> dict[str, Any]:
    """The fields that every `GameChart` has."""

    def build() -> dict[str, Any]:
        plays = game_plays(game)
        scored = plays[plays["play"] == "goal"]
        side = (scored["team"] == game.teams[HOME]).astype(int)
        goals = pd.DataFrame(
            {"time": _times(game)[scored.index], "side": side, "label": scored["short"], "tip": _tips(scored)}
        )
        sides = game.season.sides
        power_plays = [
            _spells(game, (sides.strength == POWER_PLAY) & (sides.home == side)).assign(side=side)
            for side in (AWAY, HOME)
        ]
        return {
            "teams": game.teams,
            "periods": game.periods,
            "goals": goals,
            "power_plays": pd.concat(power_plays),
        }

    return game.remember("timeline", build)


def _spells(game: PlayedGame, sides: np.ndarray) -> pd.DataFrame:
    """The start and end of each unbroken run of stints, within a period, that have one of `sides` (2S,)."""
    chosen = sides.reshape(2, -1).any(axis=0)
    period, start, end = (values[chosen] for values in game.stint_times)
    begins = np.ones(len(start), bool)
    begins[1:] = ~np.isclose(start[1:], end[:-1], atol=0.01, rtol=0) | (period[1:] != period[:-1])
    return pd.DataFrame({"start": start[begins], "end": end[np.roll(begins, -1)]})


def _bench(game: PlayedGame, side: int) -> pd.DataFrame:
    """A team's skaters who played: forwards by line, spare forwards, pairs, and spare defencemen."""
    slots = {player: line.slot for line in main_lines(game, side) for player in line.players}
    seconds = game.on_ice[game.skaters(side)] @ game.season.sides.seconds
    played = pd.Series(seconds, game.skaters(side))[seconds > 0].sort_values(ascending=False)
    is_defence = (game.view.players["group"] == DEFENCE).to_numpy()
    players = sorted(dict.fromkeys([*slots, *played.index]), key=lambda player: is_defence[player])
    return pd.DataFrame(
        {
            "player": np.array(players, int),
            "side": side,
            "slot": [slots.get(player, "") for player in players],
            "label": game.view.players["short"].to_numpy()[players],
            "seconds": played[players].to_numpy(),
        }
    )
