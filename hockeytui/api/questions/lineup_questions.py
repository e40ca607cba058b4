"""Questions about line-ups and match-ups."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from hockeytui.analysis.lineups.builder import build_lineup
from hockeytui.analysis.lineups.lineup_brief import lineup_brief
from hockeytui.analysis.lineups.matchup import build_matchup
from hockeytui.analysis.lineups.matchup_brief import matchup_brief
from hockeytui.analysis.lineups.matchup_request import named_matchup
from hockeytui.analysis.lineups.request import named_request
from hockeytui.api.card import Card, FilePath, card_of
from hockeytui.api.options import numbers, read_options, switch, texts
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
        options, notes = self._in_a_season_of([team], read_options(filters, SEASON_FILTERS))
        choices: dict[str, Any] = {
            "forward_shares": numbers("forward_shares", forward_shares),
            "defence_shares": numbers("defence_shares", defence_shares),
            "sides": switch("sides", sides),
        }
        with self._workspace.fitted(options, [options.filters.model, "ratings"]) as library:
            view = library.view(options.filters)
            request = named_request(view, str(team), texts(pin), texts(injured), texts(add))
            advice = build_lineup(view, replace(request, **choices))
            card = card_of(self._workspace, library, options.filters, lineup_brief(view, advice), html, notes)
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
        options, notes = self._in_a_season_of([away, home], read_options(filters, SEASON_FILTERS))
        with self._workspace.fitted(options, [options.filters.model, "xg", "ratings"]) as library:
            view = library.view(options.filters)
            request = named_matchup(view, str(away), str(home), *map(texts, (injured, add, goalie, tired)))
            matchup = build_matchup(library, options.filters, request)
            brief = matchup_brief(library, options.filters, matchup)
            return card_of(self._workspace, library, options.filters, brief, html, notes)
