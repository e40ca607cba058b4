"""The pair lookup: players and pairs that fit a few typed fragments, likeliest first."""

from collections.abc import Sequence
from itertools import product

import numpy as np
import pandas as pd

from hockeytui.analysis.pairs.pairs_table import all_pairs
from hockeytui.analysis.players.players_table import all_players
from hockeytui.core.errors import QueryError
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.names import find_player, matching_players, word_scores
from hockeytui.core.subjects import Subject
from hockeytui.core.text import fold

_RESULTS = 50
_STRANGERS_EACH = 3
# These settle ties between words that fit equally well: `ryan johnson` is one man before he is two.
_BOTH_NAMED = 0.125
ONE_NAMED = 0.25
_NAME_REPEATED = 0.5
_COLUMNS = ["match", "team", "toi_seconds", "player1_id", "player2_id", "position", "score"]


class Lookup:
    """Built once for a season, so that each keystroke is a few array operations."""

    def __init__(self, library: Library, filters: Filters) -> None:
        whole = filters.whole_season
        players = all_players(library, whole).sort_values(["toi_seconds", "games"], ascending=False)
        pairs = all_pairs(library, whole).sort_values("toi_seconds", ascending=False)
        self._players = players.assign(
            match=players["label"], player1_id=players["player_id"], player2_id="", score=0.0
        )[_COLUMNS]
        self._pairs = pairs.assign(match=pairs["player1"] + " + " + pairs["player2"], position="", score=0.0)[
            _COLUMNS
        ]
        self._names = [fold(label) for label in players["label"]]
        ids = pd.Index(players["player_id"])
        self._first, self._second = (
            ids.get_indexer(pd.Index(pairs[column])) for column in ("player1_id", "player2_id")
        )

    def find(self, text: str) -> pd.DataFrame:
        """A player's row has no player2_id. Two players who never played together have no team."""
        words = fold(text).split()
        if not words or not self._names:
            return self._pairs.head(_RESULTS)
        scores = np.array([word_scores(word, self._names) for word in words])
        first = scores[:, self._first]
        second = scores[:, self._second]
        # The words mean the pair if they need both players, or repeat a name, as in `sedin sedin`.
        needs_both = ~first.all(axis=0) & ~second.all(axis=0)
        repeats = len(set(words)) < len(words)
        both = first.any(axis=0) & second.any(axis=0) & (needs_both | repeats)
        alone_fit = scores.sum(axis=0) * scores.all(axis=0)
        shared_fit = np.maximum(first, second)
        pair_score = np.where(
            both,
            (shared_fit.sum(axis=0) + (_NAME_REPEATED if repeats else _BOTH_NAMED)) * shared_fit.all(axis=0),
            np.maximum(alone_fit[self._first], alone_fit[self._second]),
        )
        player_score = np.where(alone_fit > 0, alone_fit + ONE_NAMED, 0)
        score = np.concatenate([player_score, pair_score])
        best = np.argsort(-score, kind="stable")[: min(_RESULTS, np.count_nonzero(score))]
        if not len(best):
            return self._strangers(scores)
        alone = best < len(player_score)
        rows = [self._players.iloc[best[alone]], self._pairs.iloc[best[~alone] - len(player_score)]]
        places = np.concatenate([np.flatnonzero(alone), np.flatnonzero(~alone)])
        return pd.concat(rows).iloc[np.argsort(places)].assign(score=score[best])

    def _strangers(self, scores: np.ndarray) -> pd.DataFrame:
        """Where the first words name one player and the rest another. They score just above typos."""
        rows = []
        for cut in range(1, len(scores)):
            fits = [part.sum(axis=0) * part.all(axis=0) for part in (scores[:cut], scores[cut:])]
            best = [
                np.argsort(-fit, kind="stable")[: min(_STRANGERS_EACH, np.count_nonzero(fit))] for fit in fits
            ]
            for one, other in product(*(self._players.iloc[rows_of].itertuples() for rows_of in best)):
                names = f"{one.match} + {other.match}"
                rows.append((names, "", np.nan, one.player1_id, other.player1_id, "", len(scores) + 0.5))
        return pd.DataFrame(rows, columns=_COLUMNS)


def lookup_of(library: Library, filters: Filters) -> Lookup:
    return library.cached(filters, "lookup", lambda: Lookup(library, filters), steps=())


def find_skaters(library: Library, filters: Filters, names: Sequence[str]) -> Subject:
    """Those meant. Where a name fits several and their teams do not settle it, the error lists them."""
    everyone = library.players(filters)
    fitting = [matching_players(everyone, name) for name in names]
    teams = [found["latest_team"].iloc[0] for found in fitting if len(found) == 1]
    players = []
    for name, found in zip(names, fitting, strict=True):
        teammates = found[found["latest_team"].isin(teams)]
        is_settled = len(teammates) == 1 and len(names) > 2  # two need not be teammates
        players.append(teammates.iloc[0] if is_settled else find_player(found, name))
    for player in players:
        if player["position"] == "G":
            raise QueryError(f"{player['label']} is a goalie, and pairs are of skaters.")
    return Subject(tuple(player["player_id"] for player in players))
