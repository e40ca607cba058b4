"""The methods of `Database` that answer a question about one subject, as a card."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rich.console import Group

from hockeytui.analysis.games.coverage_table import NO_ICE_TIME
from hockeytui.analysis.lineups.builder import build_lineup
from hockeytui.analysis.lineups.lineup_card import lineup_card
from hockeytui.analysis.lineups.named_request import named_request
from hockeytui.analysis.pairs.lookup import find_pair
from hockeytui.analysis.pairs.pair_card import pair_card
from hockeytui.analysis.pairs.together import with_or_without
from hockeytui.api.options import read_options
from hockeytui.api.tables import callers_copy, data_warnings
from hockeytui.api.workspace import Workspace
from hockeytui.core.card import Card
from hockeytui.core.errors import QueryError, UsageError
from hockeytui.core.filters import SCOPE_FILTERS, SEASON_FILTERS
from hockeytui.core.marks import heading
from hockeytui.core.seasons import describe_seasons
from hockeytui.core.table import get_table
from models.metrics import get_metric


class Questions:
    _workspace: Workspace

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

    def lineup(
        self,
        team: str,
        /,
        *,
        pin: Sequence[str] = (),
        injured: Sequence[str] = (),
        add: Sequence[str] = (),
        forward_shares: Sequence[float] | None = None,
        defence_shares: Sequence[float] | None = None,
        sides: bool = False,
        **filters: Any,
    ) -> Card:
        """A team's best lines and pairs, beside those that it uses. A pin is names with + between them."""
        options = read_options(filters, SEASON_FILTERS)
        with self._workspace.fitted(options, [options.filters.model, "ratings"]) as library:
            view = library.view(options.filters)
            request = named_request(view, team, _names(pin), _names(injured), _names(add))
            request = replace(
                request,
                forward_shares=tuple(forward_shares or request.forward_shares),
                defence_shares=tuple(defence_shares or request.defence_shares),
                sides=sides,
            )
            lineup = build_lineup(library, options.filters, request)
        return Card(lineup_card(lineup, str(view.entry.key)), {"lineup": callers_copy(lineup.table)})


def _names(given: Sequence[str]) -> list[str]:
    return [given] if isinstance(given, str) else [str(name) for name in given]
