"""Questions about players and pairs."""

from typing import Any

from rich.console import Group

from hockeytui.analysis.games.data_gaps import NO_ICE_TIME
from hockeytui.analysis.pairs.lookup import find_pair
from hockeytui.analysis.pairs.pair_card import pair_card
from hockeytui.analysis.pairs.together import with_or_without
from hockeytui.api.card import Card
from hockeytui.api.options import read_options
from hockeytui.api.questions import Questions
from hockeytui.api.tables import callers_copy, data_warnings
from hockeytui.core.errors import QueryError, UsageError
from hockeytui.core.filters import SCOPE_FILTERS, SEASON_FILTERS
from hockeytui.core.marks import heading
from hockeytui.core.seasons import describe_seasons
from hockeytui.core.table import get_table
from models.metrics import get_metric


class PlayerQuestions(Questions):
    def pair(self, one: str, other: str, /, **filters: Any) -> Card:
        """Two skaters together and apart, their chemistry and their forecast."""
        options = read_options(filters, (*SEASON_FILTERS, "model", *SCOPE_FILTERS, "without"))
        chosen = options.filters
        entries = self._workspace.library.entries(chosen)
        if not any(entry.games_with_ice_time for entry in entries):
            raise QueryError(NO_ICE_TIME)
        with self._workspace.fitted(options, get_table("pairs").steps(chosen)) as library:
            pair = find_pair(library, chosen, str(one), str(other))
            if pair.ids[0] == pair.ids[1]:
                raise UsageError("Both names mean the same player.")
            strength = "all strengths" if chosen.strength == "all" else chosen.strength
            top = heading(
                describe_seasons(entries), get_metric(chosen.model).label, strength, "times in minutes"
            )
            content = Group(top, pair_card(library, chosen, pair, keys=False))
            tables = {"with_or_without": callers_copy(with_or_without(library, chosen, pair))}
            self._workspace.reporter.warn(data_warnings(library, chosen))
        return Card(content, tables)
