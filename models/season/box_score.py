"""The standard counting statistics, from the plays."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from models.season import ATTEMPTS, Season
from models.season.on_ice import counted_events
from models.season.penalty_ends import advantage_by_penalties
from models.season.scope import Scope
from models.season.situations import PER_TEAM_GAME, Tally, tally, total

_GOALS_TO_JUDGE = 5  # fewer may all be unassisted
_MOST_OF_UNKNOWN_STRENGTH = 0.05  # of the goals; a penalty shot or two must not blank a season


def sum_by_player(season: Season, role: str, values: np.ndarray) -> np.ndarray:
    """(E,) -> (P,), credited to the player in the events' column `role`. NaN counts as 0."""
    player = season.events[role].to_numpy()
    rows = counted_events(values, player >= 0)
    return np.bincount(player[rows], values[rows], len(season.players)).astype(float)


def player_tally(season: Season, role: str, plays: np.ndarray, values: np.ndarray | None = None) -> Tally:
    """(P, 24G) the `values` (E,), or the count, of the rows `plays`, for the player in the column `role`.

    The `other` player is on the opposing team, and so counts in its situation.
    """
    plays = plays[season.is_action[plays]]
    situation = season.event_situation[plays]
    if role == "other":
        situation = season.opposite_situation[situation]
    amounts = np.ones(len(plays)) if values is None else values[plays]
    shape = len(season.players), season.n_situations
    return tally(season.events[role].to_numpy()[plays], situation, amounts, shape)


def goal_advantage(season: Season, goals: np.ndarray) -> np.ndarray:
    """Of each of these rows: +1 on the power play, -1 short-handed, 0 if even, and NaN if it is not known.

    A source's ruling comes first, then the manpower, and then what the penalties imply.
    """
    ruling = season.events["goal_strength"].iloc[goals]
    advantage = season.home_advantage[goals].astype(float)
    unknown = (season.events["home_skaters"].to_numpy()[goals] < 0) & (ruling == "").to_numpy()
    if unknown.any():
        has_penalties = season.minutes_short.any()
        advantage[unknown] = advantage_by_penalties(season, goals[unknown]) if has_penalties else np.nan
    counted = np.sign(advantage * season.actor_sign[goals])
    return np.select([ruling == "pp", ruling == "sh", ruling == "even"], [1, -1, 0], counted)


def plus_minus_goals(season: Season) -> np.ndarray:
    """(E,) the goals that count for everyone on the ice: all but power-play and penalty-shot goals."""
    counts = season.is_type("goal") & ~season.events["penalty_shot"].to_numpy()
    goals = np.flatnonzero(counts)
    counts[goals] = goal_advantage(season, goals) != 1
    return counts


def penalty_shot_goals(season: Season) -> np.ndarray:
    """(E,) those, off the power play, that are +1 for the shooter alone, where plus-minus is known."""
    scored = season.is_type("goal") & season.events["penalty_shot"].to_numpy() & season.is_action
    goals = np.flatnonzero(scored)
    scored[goals] = goal_advantage(season, goals) != 1
    return scored & season.has_ice_time[season.events["game"].to_numpy()]


def penalty_shot_plus(season: Season) -> Tally:
    """What penalty shots add to each player's plus-minus."""
    return player_tally(season, "player", np.flatnonzero(penalty_shot_goals(season)))


def winning_goals(season: Season) -> np.ndarray:
    """The row of each winner's goal that is one more than the loser's final score. A shootout has none."""
    goals = np.flatnonzero(season.is_type("goal") & season.is_action)
    team_game = 2 * season.events["game"].to_numpy()[goals] + season.events["home"].to_numpy()[goals]
    final_score = np.bincount(team_game, minlength=2 * len(season.games))
    opponent = team_game ^ 1  # a game's two teams are numbered 2g and 2g + 1
    scored_before = pd.Series(team_game).groupby(team_game).cumcount().to_numpy()
    return goals[scored_before == final_score[opponent]]


class BoxScore:
    """The plays are read once, so that each scope is then summed quickly."""

    def __init__(self, season: Season) -> None:
        self._season = season
        self._unrecorded = _unrecorded(season)
        self._tallies = _tallies(season)

    def within(self, situations: np.ndarray, names: Collection[str] | None = None) -> dict[str, np.ndarray]:
        """(P,) each count of plays, or the named ones, in the chosen (24G,) `situations`."""
        chosen = situations.astype(float)
        return {
            name: np.full(counts.shape[0], np.nan)
            if name in self._unrecorded
            else total(counts, chosen).astype(int)
            for name, counts in self._tallies.items()
            if names is None or name in names
        }

    def games(self, situations: np.ndarray) -> dict[str, np.ndarray]:
        """(P,) of the games that have any of the `situations`. `shifts` covers only `games_with_shifts`."""
        rows = self._season.appearances
        team_games = np.asarray(situations.reshape(-1, PER_TEAM_GAME).any(axis=1))
        dressed = team_games[2 * rows["game"].to_numpy() + rows["home"].to_numpy()]
        player = rows["player"].to_numpy()[dressed]
        shifts = rows["shifts"].to_numpy()[dressed]
        weights = {"games": None, "games_with_shifts": ~np.isnan(shifts), "shifts": np.nan_to_num(shifts)}
        n_players = len(self._season.players)
        return {name: np.bincount(player, weight, n_players).astype(int) for name, weight in weights.items()}

    def table(self, scope: Scope, timed: bool = False) -> pd.DataFrame:
        """A row for each player.

        With `timed`, only games with ice time count, which is what a rate per 60 needs.
        """
        situations = scope.situations(self._season)
        if timed:
            situations = with_ice_time(self._season, situations)
        return pd.DataFrame(self.games(situations) | self.within(situations))


def with_ice_time(season: Season, situations: np.ndarray) -> np.ndarray:
    """(24G,) those of the `situations` whose games have ice time."""
    return situations & np.repeat(season.has_ice_time, 2 * PER_TEAM_GAME)


def box_score(season: Season, scope: Scope) -> pd.DataFrame:
    """For a single scope; see `BoxScore.table`."""
    return BoxScore(season).table(scope)


def _tallies(season: Season) -> dict[str, Tally]:
    def own(plays: np.ndarray) -> Tally:
        return player_tally(season, "player", plays)

    def assists(goals: np.ndarray) -> Tally:
        return player_tally(season, "assist1", goals) + player_tally(season, "assist2", goals)

    goals = np.flatnonzero(season.is_type("goal"))
    advantage = goal_advantage(season, goals)
    power_play = goals[advantage > 0]
    short_handed = goals[advantage < 0]
    minutes = season.events["minutes"].to_numpy()
    faceoffs = np.flatnonzero(season.is_type("faceoff"))
    return {
        "goals": own(goals),
        "assists": assists(goals),
        "points": own(goals) + assists(goals),
        "shots": own(np.flatnonzero(season.is_shot_on_goal)),
        "attempts": own(np.flatnonzero(season.is_type(*ATTEMPTS))),
        "events": own(np.flatnonzero(season.is_action)),
        "gwg": own(winning_goals(season)),
        "ppg": own(power_play),
        "ppp": own(power_play) + assists(power_play),
        "shg": own(short_handed),
        "shp": own(short_handed) + assists(short_handed),
        "pim": player_tally(season, "player", np.flatnonzero(minutes > 0), minutes),
        "faceoffs_won": own(faceoffs),
        "faceoffs_lost": player_tally(season, "other", faceoffs),
    }


def _unrecorded(season: Season) -> list[str]:
    """The counts that this feed does not keep, which are unknown and not 0."""
    goals = np.flatnonzero(season.is_type("goal"))
    penalties = np.flatnonzero(season.is_type("penalty"))
    names = []
    if np.isnan(goal_advantage(season, goals)).sum() > _MOST_OF_UNKNOWN_STRENGTH * len(goals):
        names += ["ppg", "ppp", "shg", "shp"]
    if len(goals) >= _GOALS_TO_JUDGE and season.events["assist1"].to_numpy()[goals].max() < 0:
        names += ["assists", "points", "ppp", "shp"]
    if len(penalties) and not season.events["minutes"].to_numpy()[penalties].any():
        names.append("pim")
    return names
