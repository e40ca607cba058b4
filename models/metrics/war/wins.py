"""Wins above replacement (WAR), from what happened while a skater was on the ice.

A side's result in a stint is the mean of its goals and its expected goals. A ridge regression on other
games explains it as

    result = seconds · (situation + Σ attackers' offence + Σ defenders' leakiness) + surprise

A skater is credited with his own terms and an equal share of the surprise at both ends, less what a
replacement skater gets in the same time.
"""

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.linear_model import Ridge

from models.learning.folds import FOLDS, cross_fit_folds, require_other_games
from models.metrics import Run, Valuation
from models.metrics.eg.expected_goals import expected_goals
from models.season import POWER_PLAY, SHORT_HANDED, Season
from models.season.on_ice import SECONDS_PER_HOUR, OnIce, for_and_against
from models.season.player_scores import require_lineups, sum_by_player_game

REPLACEMENT_SHARE = 0.1  # of the ice time at each position
_EVEN, _UP, _DOWN = range(3)
_PHASE_OF_STRENGTH = np.select([np.arange(4) == POWER_PLAY, np.arange(4) == SHORT_HANDED], [_UP, _DOWN])
_OPPOSITE_PHASE = np.array([_EVEN, _DOWN, _UP])
# Hours on the ice at which a rating is shrunk by half: the variance of an hour's result over that of talent.
_SHRINKAGE_HOURS = {_EVEN: 30, _UP: 10, _DOWN: 30}


def wins_above_replacement(season: Season, run: Run) -> Valuation:
    require_lineups(season, "WAR")
    sides = season.sides
    require_other_games(sides.game, "WAR")
    members = OnIce(season).players.T.tocsr()  # (U, P)
    defence = (season.players["position"] == "D").to_numpy()
    seconds = members.T @ np.bincount(sides.unit, sides.seconds, members.shape[0])
    spare = replacement_players(seconds, defence)
    # A skater's rating is his own term plus, for a replacement skater, that of his position's whole pool.
    pools = sparse.csr_array(np.column_stack([spare & defence, spare & ~defence]).astype(float))
    terms = sparse.hstack([sparse.eye_array(len(spare)), pools], format="csr")

    goals = season.is_type("goal")
    result = np.where(season.events["penalty_shot"], 0, (goals + np.nan_to_num(expected_goals(season))) / 2)
    ratings, surprise = cross_fitted_ratings(season, members, terms, for_and_against(season, result)[0], run)

    skaters = np.maximum(members.sum(axis=1)[sides.unit], 1)
    share = (surprise - np.roll(surprise, len(season.stints))) / skaters
    rows = sum_by_player_game(season, seconds=sides.seconds, share=share)
    player = rows["player"].to_numpy()
    phase = _PHASE_OF_STRENGTH[rows["strength"]]
    credit = rows["share"] + rows["seconds"] * ratings[rows["game"], phase, player]

    pool = pd.DataFrame({"credit": credit, "seconds": rows["seconds"]}).mul(spare[player], axis=0)
    pool = pool.groupby([defence[player], phase]).transform("sum")
    # Pulled towards the average skater by an hour, for pools that hardly played at a strength.
    replacement = pool["credit"] / (pool["seconds"] + SECONDS_PER_HOUR) * rows["seconds"]
    # By the Pythagorean rule with exponent 2, a win costs as many goals as both teams score in a game.
    goals_per_win = max(float(goals.sum()) / len(season.games), 1.0)
    scores = rows.drop(columns=["seconds", "share"]).assign(score=(credit - replacement) / goals_per_win)
    summary = {"goals_per_win": goals_per_win, "replacement_skaters": int(spare.sum())}
    return Valuation(scores=scores, summary=summary)


def replacement_players(seconds: np.ndarray, defence: np.ndarray) -> np.ndarray:
    """(P,) the least-used forwards and defencemen, who together have a tenth of their position's time."""
    order = np.argsort(seconds, kind="stable")
    time = pd.Series(seconds[order], order).groupby(defence[order])
    below = (time.cumsum() <= REPLACEMENT_SHARE * time.transform("sum")).sort_index()
    return below.to_numpy() & (seconds > 0)


def cross_fitted_ratings(
    season: Season, members: sparse.csr_array, terms: sparse.csr_array, result: np.ndarray, run: Run
) -> tuple[np.ndarray, np.ndarray]:
    """(G, phase, P) net goals a second as the other folds rate each skater, and the (2S,) surprise."""
    sides = season.sides
    units = members @ terms
    phase = _PHASE_OF_STRENGTH[sides.strength]
    situation = _situations(season, members)
    ratings = np.zeros((len(season.games), len(_OPPOSITE_PHASE), members.shape[1]))
    surprise = np.zeros(len(result))

    def design(rows: np.ndarray) -> sparse.csr_array:
        return sparse.hstack([units[sides.unit[rows]], units[sides.opponent_unit[rows]]], format="csr")

    for done, (train, score) in enumerate(cross_fit_folds(sides.game, FOLDS)):
        run.stage("rating skaters", done, FOLDS)
        known, total = (np.bincount(situation, train * values) for values in (sides.seconds, result))
        usual = total / np.maximum(known, 60)
        excess = result - sides.seconds * usual[situation]
        surprise[score] = excess[score]
        games = np.unique(sides.game[score])
        for attack, hours in _SHRINKAGE_HOURS.items():
            rows = train & (phase == attack) & (sides.seconds > 0)
            scored = score & (phase == attack)
            if rows.sum() < 2 or not scored.any():
                continue
            model = Ridge(hours * SECONDS_PER_HOUR, solver="sparse_cg", tol=1e-3)
            model.fit(design(rows), excess[rows] / sides.seconds[rows], sides.seconds[rows])
            surprise[scored] -= sides.seconds[scored] * model.predict(design(scored))
            offence, leakiness = (terms @ half for half in np.split(model.coef_, 2))
            ratings[games, attack] += offence
            ratings[games, _OPPOSITE_PHASE[attack]] -= leakiness
    return ratings, surprise


def _situations(season: Season, members: sparse.csr_array) -> np.ndarray:
    """(2S,) a number for each combination of skaters, goalies, venue and who leads."""
    sides = season.sides
    size = np.minimum(members.sum(axis=1), 7).astype(int)
    goalie = np.concatenate([season.stints["home_goalie"], season.stints["away_goalie"]])
    flags = (flag.astype(int) for flag in (goalie, np.roll(goalie, len(season.stints)), sides.home))
    parts = size[sides.unit], size[sides.opponent_unit], np.sign(sides.lead) + 1, *flags
    return np.ravel_multi_index(parts, (8, 8, 3, 2, 2, 2))
