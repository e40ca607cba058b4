"""How a team fits together: its skaters against one another."""

import re
from collections import Counter
from dataclasses import replace
from itertools import chain, count

import numpy as np
import pandas as pd

from hockeytui.analysis.pairs.pairs_table import all_pairs
from hockeytui.analysis.players.players_table import all_players
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.names import resolve_team

MATRIX_LABELS = ("player_id", "short", "position", "season", "league", "team")
_SKATERS_SHOWN = 24  # as many as fit 160 columns
_HEADING_LETTERS = 5


def team_names(library: Library, filters: Filters) -> list[str]:
    return library.teams(library.entries(filters, with_plays=False))


def chosen_team(library: Library, filters: Filters) -> str:
    """The team of the filters, or else the first."""

    def resolve() -> str:
        teams = team_names(library, filters)
        return resolve_team(filters.team or next(iter(teams), ""), teams)

    return library.cached(filters, ("team", filters.team), resolve)


def _initials_first(name: str) -> str:
    """`SPelly` for `Smith-Pelly`, and `BSmith` for `B. Smith`."""
    *first_parts, last = re.findall(r"[\w']+", name) or [name]
    return "".join(part[0] for part in first_parts) + last


def abbreviations(names: list[str]) -> list[str]:
    """A heading of five letters for each name, and no two alike."""
    whole = [_initials_first(name) for name in names]
    starts = Counter(name[:_HEADING_LETTERS] for name in whole)
    headings: list[str] = []
    for name in whole:
        heading = name[:_HEADING_LETTERS]
        if starts[heading] > 1 and len(name) > _HEADING_LETTERS:  # as for Johansson and Johansen
            heading = name[: _HEADING_LETTERS - 2] + name[-2:]
        candidates = (f"{name[: _HEADING_LETTERS - len(str(number))]}{number}" for number in count(2))
        headings.append(next(one for one in chain([heading], candidates) if one not in headings))
    return headings


def team_matrix(library: Library, filters: Filters, measure: str) -> pd.DataFrame:
    """A row, and a column named by his id, for each of the most used skaters: forwards, then defence.

    A cell is a column of the pairs table; it is unknown for pairs below `filters.min_toi`.
    """
    team = chosen_team(library, filters)
    pairs = all_pairs(library, replace(filters, without="all"))
    pairs = pairs[pairs["team"] == team]
    ids = pd.concat([pairs["player1_id"], pairs["player2_id"]])
    used = pd.concat([pairs["toi_seconds"]] * 2).groupby(ids.to_numpy()).sum().nlargest(_SKATERS_SHOWN)
    players = (
        all_players(library, filters).set_index("player_id").reindex(used.index).rename_axis("player_id")
    )
    players = players.sort_values("group", ascending=False, kind="stable")
    pairs = pairs[pairs["toi_seconds"] >= 60 * filters.min_toi]
    first, second = (
        players.index.get_indexer(pd.Index(pairs[column])) for column in ("player1_id", "player2_id")
    )
    # The spare row and column take the pairs of skaters who are not shown.
    cells = np.full((len(players) + 1,) * 2, np.nan)
    cells[first, second] = cells[second, first] = pairs.get(measure, np.nan)
    matrix = pd.DataFrame(cells[:-1, :-1], columns=players.index.tolist())
    return pd.concat([players.assign(team=team).reset_index()[list(MATRIX_LABELS)], matrix], axis=1)
