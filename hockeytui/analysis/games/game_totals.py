"""What each team, skater and goalie did in one game."""

import numpy as np
import pandas as pd

from hockeytui.analysis.games.one_game import AWAY, HOME, Game
from hockeytui.core.measures import on_ice_measures
from models.season import ATTEMPTS, FIVE_ON_FIVE, POWER_PLAY, SHORT_HANDED, UNBLOCKED
from models.season.box_score import box_score, sum_by_player
from models.season.goaltending import goalie_sums
from models.season.scope import Scope
from models.season.shares import percent

_STRENGTHS = {FIVE_ON_FIVE: "5v5", POWER_PLAY: "Power play", SHORT_HANDED: "Short-handed"}
WHOLE_GAME = "Game"
_BOX_SCORE = ["goals", "assists", "shots", "attempts", "pim", "faceoffs_won", "faceoffs_lost"]


def team_totals(game: Game) -> pd.DataFrame:
    """A row for each team in the whole game, at each strength of its own, and in each period."""
    return game.remember("team totals", lambda: _team_totals(game))


def _team_totals(game: Game) -> pd.DataFrame:
    season = game.season
    events = season.events
    sides = season.sides
    counted = {
        "goals_for": season.is_type("goal"),
        "shots_for": season.is_shot_on_goal,
        "unblocked_for": season.is_type(*UNBLOCKED),
        "attempts_for": season.is_type(*ATTEMPTS),
        "faceoffs_won": season.is_type("faceoff"),
    }
    if season.is_type("pass").any():
        counted["passes_tried"] = season.is_type("pass")
        counted["passes_arrived"] = season.is_type("pass") & (events["completed"].to_numpy() == 1)
    # Each part of the game, as its plays (E,) and its sides (2S,).
    parts = {WHOLE_GAME: (season.is_action, np.ones(len(sides.unit), bool))}
    if (events["home_skaters"] >= 0).any():
        for strength, name in _STRENGTHS.items():
            parts[name] = (season.event_strength == strength, sides.strength == strength)
    side_period = np.tile(season.stints["period"], 2)
    for number, period in enumerate(game.periods, 1):
        parts[period.title] = (events["period"].to_numpy() == number, side_period == number)
    rows = []
    for name, (plays, stints) in parts.items():
        for side, team in enumerate(game.teams):
            own = plays & season.is_action & (events["home"].to_numpy() == side)
            row = {"game_part": name, "team": team}
            row["toi_seconds"] = (
                sides.seconds @ (stints & (sides.home == side)) if game.has_ice_time else np.nan
            )
            row |= {column: int((own & of_type).sum()) for column, of_type in counted.items()}
            row["xg_for"] = np.nan if game.xg is None else np.nansum(game.xg[own])
            row["pim"] = int(np.nansum(events["minutes"].to_numpy()[own]))
            rows.append(row)
    return game.labelled(pd.DataFrame(rows))


def skater_totals(game: Game, strength: str) -> pd.DataFrame:
    """Each skater's own plays and on-ice results: by team, and then by ice time."""
    season = game.season
    scope = Scope(strength)
    who = pd.concat([_skaters(game, side) for side in (AWAY, HOME)])
    own = box_score(season, scope).loc[who.index, _BOX_SCORE]
    if game.xg is not None:
        own["ixg"] = sum_by_player(season, "player", game.xg * scope.events(season))[who.index]
    table = pd.concat([who, own], axis=1)
    if game.has_ice_time:
        on_ice = on_ice_measures(game.sums(game.on_ice[who.index] & scope.sides(season)))
        table = pd.concat([table, on_ice.set_index(who.index)], axis=1)
        table = table[(table["toi_seconds"] > 0) | (strength == "all")]
    table = table.sort_values("toi_seconds" if game.has_ice_time else "attempts", ascending=False)
    table = table.sort_values("team", key=lambda team: team == game.teams[HOME], kind="stable")
    return game.labelled(table.assign(strength=strength))


def skater_meetings(game: Game, side: int, strength: str) -> pd.DataFrame:
    """Each of a team's skaters against each opponent whom he met, the longest first."""
    game.require_ice_time()
    ours = _skaters(game, side)
    theirs = _skaters(game, 1 - side)
    own_sides = game.on_ice[ours.index] & Scope(strength).sides(game.season)
    shared = own_sides[:, None] & game.facing(game.on_ice[theirs.index])
    opponents = theirs[["player_id", "label", "team"]].set_axis(
        ["opponent_id", "opponent", "opponent_team"], axis=1
    )
    measures = on_ice_measures(game.sums(shared.reshape(-1, len(game.ledger))))
    table = pd.concat([ours.merge(opponents, "cross"), measures], axis=1).assign(strength=strength)
    table = table[table["toi_seconds"] > 0]
    return game.labelled(table.sort_values("toi_seconds", ascending=False, kind="stable"))


def goalie_totals(game: Game, strength: str = "all") -> pd.DataFrame:
    """Empty where the game does not name its goalies."""
    xg = np.zeros(len(game.season.events)) if game.xg is None else game.xg
    sums = goalie_sums(game.season, xg, Scope(strength))
    who = game.view.players[["player_id", "label", "position"]].iloc[sums["player"]].reset_index(drop=True)
    table = pd.concat([who, sums[["team", "shots_against", "goals_against", "xg_against"]]], axis=1)
    if game.xg is None:
        table["xg_against"] = np.nan
    table["save_pct"] = percent(table["shots_against"] - table["goals_against"], table["shots_against"])
    table["gsax"] = table["xg_against"] - table["goals_against"]
    table = table.sort_values("team", key=lambda team: team == game.teams[HOME], kind="stable")
    return game.labelled(table.assign(strength=strength))


def _skaters(game: Game, side: int) -> pd.DataFrame:
    """Indexed by their rows of `view.players`."""
    who = game.view.players[["player_id", "label", "position"]].iloc[game.skaters(side)]
    return who.assign(team=game.teams[side])
