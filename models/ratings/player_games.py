"""Each player's ice time and own counts in each game."""

import numpy as np
import pandas as pd
from scipy import sparse

from models.learning.play_features import at_an_empty_net
from models.penalty_box import MINOR
from models.ratings.stints import even_sides, penalty_kill_sides, power_play_sides
from models.season import FIVE_ON_FIVE, POWER_PLAY, Season
from models.season.credits import blocked_by_opponents
from models.season.goaltending import goalie_facing
from models.season.on_ice import SECONDS_PER_HOUR, OnIce


def player_games(on_ice: OnIce, xg: np.ndarray) -> pd.DataFrame:
    """A row for each appearance, in order of play.

    game, player, team    `team` is an index into `on_ice.teams`
    timed                 whether the game has line-ups
    hours, *_hours        in all, at 5v5, on the power play, short-handed, and the second and third together
    xg, *_xg, goals       his own, with a goalie in the net; xg_variance is that of his goals by chance
    timed_goals, assists  as a box score counts them, in timed games
    primary_assists       at 5v5 and on the power play; even_blocks are the shots that he blocked at 5v5
    drawn, taken          penalties in timed games, as `minors` counts them
    starts, xg_faced, goals_against    in goal
    """
    season = on_ice.season
    rows = season.appearances.sort_values("game", kind="stable")
    game, player, home = (rows[name].to_numpy() for name in ("game", "player", "home"))
    team_game = 2 * game + home
    timed = timed_games(season)
    event_game = season.events["game"].to_numpy()
    appearance = np.full((len(season.games), len(season.players)), -1, "i4")
    appearance[game, player] = np.arange(len(rows))

    def hours(chosen: np.ndarray) -> np.ndarray:
        where = on_ice.team_game[chosen], season.sides.unit[chosen]
        shape = 2 * len(season.games), len(season.units)
        seconds = sparse.csr_array((season.sides.seconds[chosen], where), shape) @ on_ice.players.T
        return seconds.toarray()[team_game, player] / SECONDS_PER_HOUR

    def credited(who: np.ndarray, values: np.ndarray) -> np.ndarray:
        events = np.flatnonzero((who >= 0) & (values > 0))
        row = appearance[event_game[events], who[events]]
        return np.bincount(row + 1, values[events], len(rows) + 1)[1:].astype(float)

    roles = "player", "other", "assist1", "assist2"
    actor, other, first_assist, second_assist = (season.events[role].to_numpy() for role in roles)
    goals = season.is_type("goal") & timed[event_game]
    chance, scored = guarded_shots(season, xg)
    penalties = minors(season) * timed[event_game]
    goalie = goalie_facing(season)
    power_play = power_play_sides(season)
    at_even = (season.event_strength == FIVE_ON_FIVE) & timed[event_game]
    with_advantage = (season.event_strength == POWER_PLAY) & timed[event_game]
    table = pd.DataFrame(
        {
            "game": game,
            "player": player,
            "home": home,
            "team": on_ice.team_of_team_game[team_game],
            "timed": timed[game],
            "hours": hours(np.ones_like(power_play)),
            "even_hours": hours(even_sides(season)),
            "pp_hours": hours(power_play),
            "pk_hours": hours(penalty_kill_sides(season)),
            "xg": credited(actor, chance),
            "xg_variance": credited(actor, chance * (1 - chance)),
            "even_xg": credited(actor, chance * at_even),
            "pp_xg": credited(actor, chance * with_advantage),
            "goals": credited(actor, scored),
            "timed_goals": credited(actor, goals),
            "assists": credited(first_assist, goals) + credited(second_assist, goals),
            "primary_assists": credited(first_assist, scored * (at_even | with_advantage)),
            "even_blocks": credited(other, blocked_by_opponents(season) * at_even),
            "drawn": credited(other, penalties),
            "taken": credited(actor, penalties),
            "starts": rows["starter"].to_numpy(float),
            "xg_faced": credited(goalie, chance),
            "goals_against": credited(goalie, scored),
        }
    )
    return table.assign(attack_hours=table["even_hours"] + table["pp_hours"])


def timed_games(season: Season) -> np.ndarray:
    """(G,) whether a game has any stint."""
    return np.bincount(season.stints["game"], minlength=len(season.games)) > 0


def guarded_shots(season: Season, xg: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Two (E,): the expected goals and the goals of the shots at a net with a goalie in it."""
    guarded = ~np.isnan(xg) & ~at_an_empty_net(season)
    return np.where(guarded, xg, 0), season.is_type("goal") * guarded * 1.0


def minors(season: Season) -> np.ndarray:
    """(E,) the power-play time that each penalty gives, in minors of two minutes.

    Misconducts give none. Equal penalties to both teams at one stoppage, as after a fight, cancel.
    """
    events = season.events
    minutes = season.minutes_short
    rows = np.flatnonzero(minutes)
    calls = events[["game", "period", "second", "home"]].iloc[rows].assign(minutes=minutes[rows])
    alike = calls.groupby(["game", "period", "second", "minutes"])["home"]
    at_home = alike.transform("sum").to_numpy()
    both = alike.transform("size").to_numpy()
    own = np.where(calls["home"] == 1, at_home, both - at_home)
    weight = np.zeros(len(events))
    weight[rows] = np.maximum(2 * own - both, 0) / own * minutes[rows] / MINOR
    return weight
