"""Scoring impact (SI): Routley and Schulte's graph of contexts and play sequences.

A node is a context (goal difference, manpower difference, period) with the last few plays of the
current sequence. Its Q is the undiscounted chance that the home team gets the next reward, minus the
visitor's. Arrays of shape (N,) follow the steps of the walk through a season.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.linalg import bicgstab

from models.errors import ModelError
from models.learning.folds import held_out_games
from models.season import MARKERS, Season
from models.season.rink import ZONES, event_locations, zone_of

_LONGEST_AUTO_HISTORY = 4
_PENALTY_LOOKAHEAD = 8  # events in which a power play must show: other penalties, a time-out, the faceoff


class Walk(NamedTuple):
    event: np.ndarray  # the event that a step is credited to; -1 for the empty sequence
    game: np.ndarray
    context: np.ndarray  # (N, 3) home lead, home advantage, period
    play: np.ndarray  # index into `plays`; 0 is the empty sequence
    position: np.ndarray  # plays so far in the sequence
    reward: np.ndarray  # +1 home, -1 visitor; ends the look-ahead
    plays: list[str]


class Graph(NamedTuple):
    node: np.ndarray  # (N,)
    edges: sparse.csr_array  # (nodes, nodes) how often one followed the other
    visits: np.ndarray  # (nodes,)
    q: np.ndarray  # (nodes,) from the home team's side


def walk_of(season: Season, target: str) -> Walk:
    """Each sequence opens with the empty one in its context, and a shot is inserted before each goal."""
    rows = np.flatnonzero(season.is_action | season.is_type(*MARKERS))
    if not season.is_action.any():
        raise ModelError("These games have no plays to learn from.")
    events = season.events
    game, period = events["game"].to_numpy()[rows], events["period"].to_numpy()[rows]
    goal, marker = season.is_type("goal")[rows], season.is_type(*MARKERS)[rows]
    ends = goal | marker | season.is_type("penalty")[rows]
    opens = np.append(True, ends[:-1] | (game[1:] != game[:-1]) | (period[1:] != period[:-1]))

    source = np.repeat(np.arange(len(rows)), 1 + opens + goal)
    first, last = np.diff(source, prepend=-1) > 0, np.diff(source, append=len(rows)) > 0
    empty = first & opens[source]
    inserted_shot = ~empty & ~last
    event = rows[source]

    types = events["type"].cat.set_categories(events["type"].cat.categories.union(["shot"])).cat
    kind = np.where(inserted_shot, types.categories.get_loc("shot"), types.codes.to_numpy()[event]).astype(
        int
    )
    zone, home = zone_of(event_locations(season)[0])[event], season.actor_sign[event] > 0
    play = np.where(empty, 0, 1 + 6 * kind + np.where(marker[source], 0, 3 * home + zone))
    plays = ["start"] + [
        name if name in MARKERS else f"{name}({team}, {zone})"
        for name in types.categories
        for team in ("away", "home")
        for zone in ZONES
    ]

    step = np.arange(len(source))
    position = step - np.maximum.accumulate(np.where(empty, step, 0))
    context = np.stack(
        [events["home_lead"].to_numpy(), season.home_advantage, events["period"].to_numpy()], 1
    )
    rewarded = (inserted_shot | (last & ~goal[source])) if target == "shot" else last
    reward = np.where(rewarded, _event_rewards(season, target)[event], 0)
    return Walk(np.where(empty, -1, event), game[source], context[event], play, position, reward, plays)


def _event_rewards(season: Season, target: str) -> np.ndarray:
    """(E,) +1 where the home team gets what is rewarded, -1 where the visitor does."""
    if target != "power-play":
        return season.actor_sign * season.is_type(*(("goal", "shot") if target == "shot" else ("goal",)))
    # A penalty gives a power play if the offender's team is worse off at the next faceoff than before it.
    penalties, faceoffs = np.flatnonzero(season.is_type("penalty")), np.flatnonzero(season.is_type("faceoff"))
    if not (season.home_advantage.any() and len(penalties) and len(faceoffs)):
        raise ModelError("These games show no power play. Import their shifts, or choose another target.")
    restart = faceoffs[np.minimum(np.searchsorted(faceoffs, penalties), len(faceoffs) - 1)]
    game, sign = season.events["game"].to_numpy(), season.actor_sign[penalties]
    soon = (game[restart] == game[penalties]) & (np.abs(restart - penalties) <= _PENALTY_LOOKAHEAD)
    costly = sign * (season.home_advantage[restart] - season.home_advantage[penalties]) < 0
    given = np.flatnonzero(soon & costly & (restart > penalties))
    # One whistle gives one power play. It is for the minor, not for a fight or misconduct that came with it.
    minutes = season.events["minutes"].to_numpy()[penalties[given]]
    given = given[np.argsort(np.where(minutes > 0, minutes, np.inf), kind="stable")]
    given = given[np.unique(restart[given], return_index=True)[1]]
    rewards = np.zeros(len(season.events), "i1")
    rewards[penalties[given]] = -sign[given]
    return rewards


def nodes_of(walk: Walk, history: int | None) -> np.ndarray:
    """(N,) a number for each distinct context with its last `history` plays; None keeps them all."""
    lead, advantage, period = (walk.context.astype("i8") + 128).T
    key = (((lead * 256 + advantage) * 256 + period) * 3 + walk.reward) * len(walk.plays) + walk.play
    node, distinct = pd.factorize(key)
    taken, rows, back = len(distinct), np.flatnonzero(walk.position > 0), 1
    while len(rows) and (history is None or back < history):
        refined, distinct = pd.factorize(node[rows] * len(walk.plays) + walk.play[rows - back])
        node[rows], taken, back = taken + refined, taken + len(distinct), back + 1
        rows = rows[walk.position[rows] >= back]
    return pd.factorize(node)[0]


def solve_graph(walk: Walk, node: np.ndarray, use: np.ndarray) -> Graph:
    """Q(s) = R(s) + Σ Occ(s, s′) / Occ(s)·Q(s′) over the steps where `use` (N,) holds; NaN if unseen."""
    size = node.max() + 1
    visits = np.bincount(node[use], minlength=size)
    goes_on = np.flatnonzero(use[:-1] & (walk.reward[:-1] == 0) & (walk.game[1:] == walk.game[:-1]))
    edges = sparse.csr_array((np.ones(len(goes_on)), (node[goes_on], node[goes_on + 1])), (size, size))
    share = 1 / np.maximum(visits, 1)
    reward = np.bincount(node[use], walk.reward[use], size) * share
    step = sparse.diags_array(share) @ edges
    q, _ = bicgstab(sparse.eye_array(size) - step, reward, rtol=1e-10, maxiter=500)
    # The quick solver can break down; value iteration from where it stopped cannot.
    q = np.clip(np.nan_to_num(q), -1, 1)
    while np.abs((backup := reward + step @ q) - q).max() > 1e-8:
        q = backup
    return Graph(node, edges, visits, np.where(visits > 0, backup, np.nan))


def next_reward(walk: Walk) -> np.ndarray:
    """(N,) who gets the next reward of the game: +1 home, -1 visitor, 0 nobody."""
    decisive = np.flatnonzero((walk.reward != 0) | (np.diff(walk.game, append=-1) != 0))
    return walk.reward[decisive[np.searchsorted(decisive, np.arange(len(walk.game)))]]


def best_history(walk: Walk) -> tuple[int, dict[int, float]]:
    """The length whose Q best predicts the next reward in held-out games, and each one's squared error.

    Lengths are tried upwards until one is no better. An unseen node falls back on its shorter history.
    """
    held_out = held_out_games(walk.game.max() + 1)[walk.game]
    if not held_out.any():
        return 1, {}
    outcome, predicted = next_reward(walk)[held_out], np.zeros(held_out.sum())
    errors: dict[int, float] = {}
    for history in range(1, _LONGEST_AUTO_HISTORY + 1):
        graph = solve_graph(walk, nodes_of(walk, history), ~held_out)
        q = graph.q[graph.node[held_out]]
        predicted = np.where(np.isnan(q), predicted, q)
        errors[history] = float(np.mean((outcome - predicted) ** 2))
        if errors[history] >= errors.get(history - 1, np.inf):
            break
    return min(errors, key=errors.__getitem__), errors


def event_impacts(season: Season, walk: Walk, graph: Graph) -> np.ndarray:
    """(E,) Q(s * a) - Q(s) from the actor's side; a goal includes its shot. NaN for whistles."""
    q = graph.q[graph.node]
    before = np.append(0, q[:-1])
    # A shot can be rewarded in mid-sequence. The next play is then measured against what usually follows it.
    follows = np.flatnonzero(walk.reward[:-1]) + 1
    before[follows] = pd.Series(q[follows]).groupby(graph.node[follows - 1]).transform("mean")
    credited = walk.event >= 0
    credited[follows] &= walk.event[follows] != walk.event[follows - 1]  # a goal after its rewarded shot
    change = np.bincount(walk.event[credited], (q - before)[credited], len(season.events))
    return np.where(season.is_action, change * season.actor_sign, np.nan)


def graph_tables(walk: Walk, graph: Graph) -> dict[str, pd.DataFrame]:
    """The nodes, each named by its last play, and the edges. Values are from the home team's side."""
    first = pd.Series(graph.node).drop_duplicates().index.to_numpy()
    label = np.array(walk.plays, object)[walk.play[first]]
    lead, manpower, period = walk.context[first].T
    states = {
        "state": graph.node[first],
        "label": label,
        "lead": lead,
        "manpower": manpower,
        "period": period,
    }
    edges = graph.edges.tocoo()
    return {
        "states": pd.DataFrame(states).assign(visits=graph.visits, reward=walk.reward[first], value=graph.q),
        "transitions": pd.DataFrame({"state": edges.row, "action": "", "next_state": edges.col}).assign(
            count=edges.data.astype(int), probability=edges.data / graph.visits[edges.row]
        ),
    }
