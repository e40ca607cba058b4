"""Players or pairs side by side."""

import pandas as pd

from hockeytui.analysis.pairs.pairs_table import all_pairs
from hockeytui.analysis.pairs.together import subject_players
from hockeytui.analysis.players.profile import player_row
from hockeytui.core.errors import QueryError
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.subjects import Subject


def pair_row(library: Library, filters: Filters, pair: Subject) -> pd.Series | None:
    """Their row of the pairs table, for the team with which they played most; None without time together."""
    pairs = all_pairs(library, filters)
    theirs = pairs["player1_id"].isin(pair.ids) & pairs["player2_id"].isin(pair.ids)
    if pair.team:
        theirs &= pairs["team"] == pair.team
    return pairs.iloc[int(pairs["toi_seconds"].where(theirs).argmax())] if theirs.any() else None


def side_by_side(library: Library, filters: Filters, subjects: list[Subject]) -> pd.DataFrame:
    """Each subject's row of the players or the pairs table."""
    rows = []
    for subject in subjects:
        if any(player["position"] == "G" for player in subject_players(library, filters, subject)):
            raise QueryError("Goalies cannot be compared here. Their table has all that is known of them.")
        row = (
            player_row(library, filters, *subject.ids)
            if len(subject.ids) == 1
            else pair_row(library, filters, subject)
        )
        if row is None:
            raise QueryError("One of these pairs has no time together under these filters. Widen them.")
        rows.append(row)
    return pd.DataFrame(rows).reset_index(drop=True)
