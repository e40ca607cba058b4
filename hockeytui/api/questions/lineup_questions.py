"""Questions about line-ups and match-ups."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from hockeytui.api.card import Card, FilePath, card_of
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
        html: FilePath | None = None,
        **filters: Any,
    ) -> Card:
        """A team's best lines and pairs, beside those that it uses. A pin is names with + between them."""
        from hockeytui.analysis.lineups.builder import build_lineup
        from hockeytui.analysis.lineups.lineup_brief import lineup_brief
        from hockeytui.analysis.lineups.request import named_request

        options = read_options(filters, SEASON_FILTERS)
        with self._workspace.fitted(options, [options.filters.model, "ratings"]) as library:
            view = library.view(options.filters)
            request = named_request(view, team, _names(pin), _names(injured), _names(add))
            request = replace(
                request,
                forward_shares=tuple(forward_shares or ()),
                defence_shares=tuple(defence_shares or ()),
                sides=sides,
            )
            advice = build_lineup(view, request)
            card = card_of(self._workspace, library, options.filters, lineup_brief(view, advice), html)
        return replace(card, tables={"lineup": callers_copy(advice.table), **card.tables})

    def matchup(
        self,
        away: str,
        home: str,
        /,
        *,
        injured: Sequence[str] = (),
        add: Sequence[str] = (),
        goalie: Sequence[str] = (),
        tired: Sequence[str] = (),
        html: FilePath | None = None,
        **filters: Any,
    ) -> Card:
        """A game to come: lines, special teams, goalies, line against line, and the chance of winning.

        `injured`, `add` and `goalie` name players of either team; `tired`, teams that played the day before.
        """
        from hockeytui.analysis.lineups.matchup import build_matchup
        from hockeytui.analysis.lineups.matchup_brief import matchup_brief
        from hockeytui.analysis.lineups.matchup_request import named_matchup

        options = read_options(filters, SEASON_FILTERS)
        with self._workspace.fitted(options, [options.filters.model, "xg", "ratings"]) as library:
            view = library.view(options.filters)
            request = named_matchup(
                view, away, home, _names(injured), _names(add), _names(goalie), _names(tired)
            )
            matchup = build_matchup(library, options.filters, request)
            brief = matchup_brief(library, options.filters, matchup)
            return card_of(self._workspace, library, options.filters, brief, html)


def _names(given: Sequence[str]) -> list[str]:
    return [given] if isinstance(given, str) else [str(name) for name in given]
