"""Questions about line-ups and match-ups."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from hockeytui.analysis.lineups.builder import build_lineup
from hockeytui.analysis.lineups.lineup_card import lineup_card
from hockeytui.analysis.lineups.named_request import named_request
from hockeytui.api.card import Card
from hockeytui.api.options import read_options
from hockeytui.api.questions import Questions
from hockeytui.api.tables import callers_copy
from hockeytui.core.filters import SEASON_FILTERS


class LineupQuestions(Questions):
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
