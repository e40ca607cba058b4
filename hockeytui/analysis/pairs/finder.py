"""Every player, goalie and team of every season, found by what is typed. It needs no fit."""

import re
from contextlib import suppress

import numpy as np
import pandas as pd

from hockeytui.analysis.pairs.lookup import ONE_NAMED, Lookup, lookup_of
from hockeytui.core.errors import QueryError
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.names import word_scores
from hockeytui.core.text import fold
from store.db.catalogue import SeasonEntry
from store.labels import NHL, SeasonKey
from store.nhl_teams import with_full_name

_RESULTS = 50
_NO_TYPO = 2  # the least score of a word that is in a name as it was typed
_YEAR = re.compile(r"\b((?:19|20)\d\d)(?:[-/]\d{1,4}|-)?(?!\w)")
_COLUMNS = ["player1_id", "match", "position", "team"]


def _listed(library: Library, entry: SeasonEntry) -> pd.DataFrame:
    """A season's teams, which have no player1_id, and then its players."""
    people = library.dressed(entry)
    teams = [
        ("", with_full_name(team) if entry.key.league == NHL else team, "", team)
        for team in library.teams([entry])
    ]
    rows = pd.DataFrame([*teams, *people], columns=_COLUMNS, dtype="str").fillna("")
    return rows.assign(**entry.key._asdict(), found_in=str(entry.key))


class Finder:
    """Each name stands once: in the season being looked at if he is in it, and otherwise in his latest."""

    def __init__(self, library: Library, filters: Filters) -> None:
        self._looked_at: list[SeasonEntry] = []
        self._lookup: Lookup | None = None
        with suppress(QueryError):  # the season may have no games, or no fit yet
            self._looked_at = library.entries(filters)
            self._lookup = lookup_of(library, filters)
        others = [entry for entry in reversed(library.seasons()) if not self.is_looked_at(entry.key)]
        others.sort(key=lambda entry: entry.key.playoffs)
        entries = [entry for entry in (*reversed(self._looked_at), *others) if entry.games_with_plays]
        if not entries:
            raise QueryError("There is nobody to find yet. Press 7 to download or import games.")
        rows = pd.concat([_listed(library, entry) for entry in entries], ignore_index=True)
        identity = rows["player1_id"].where(rows["player1_id"] != "", "team " + rows["team"])
        self._rows = rows.assign(identity=rows["league"] + " " + identity)
        self._name_of_row, names = pd.factorize(rows["match"])
        self._names = [fold(name) for name in names]

    def is_looked_at(self, season: SeasonKey) -> bool:
        return any(entry.key == season for entry in self._looked_at)

    def find(self, text: str) -> pd.DataFrame:
        """Likeliest first, with the pairs of the season being looked at. A year is a season's start."""
        year = _YEAR.search(text)
        words = fold(_YEAR.sub(" ", text)).split()
        if year or self._lookup is None:
            return self._people_and_teams(words, year[1] if year else "")
        latest = self._looked_at[-1].key
        skaters = self._lookup.find(text).assign(**latest._asdict(), found_in=str(latest))
        if not words:
            return skaters
        others = self._people_and_teams(words, "")
        shown = skaters["player1_id"][skaters["player2_id"] == ""]
        others = others[~(others["player1_id"].isin(shown) & (others["league"] == latest.league))]
        both = pd.concat([skaters, others], ignore_index=True)
        if both["score"].max() >= _NO_TYPO * len(words):  # one list may have allowed for a typo needlessly
            both = both[both["score"] >= _NO_TYPO * len(words)]
        return both.sort_values("score", ascending=False, kind="stable").head(_RESULTS)

    def _people_and_teams(self, words: list[str], year: str) -> pd.DataFrame:
        score = np.ones(len(self._rows))
        if words:
            scores = np.array([word_scores(word, self._names) for word in words])
            score = ((scores.sum(axis=0) + ONE_NAMED) * scores.all(axis=0))[self._name_of_row]
        found = self._rows[score > 0].assign(score=score[score > 0], toi_seconds=np.nan)
        if year:
            found = found[found["season"].str.startswith(year)]
        found = found.drop_duplicates("identity")
        return found.sort_values("score", ascending=False, kind="stable").head(_RESULTS)


def finder_of(library: Library, filters: Filters) -> Finder:
    revisions = tuple(entry.revision for entry in library.seasons())
    return library.cached(
        filters, ("finder", revisions, filters.as_of), lambda: Finder(library, filters), steps=()
    )
