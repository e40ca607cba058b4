"""A trade: what each side gains, and who would fill a hole."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import ClassVar

import numpy as np
import pandas as pd
from rich.console import Group, RenderableType
from rich.text import Text
from textual.binding import BindingType

from hockeytui.analysis.teams.pair_matrix import chosen_team
from hockeytui.analysis.trades import trade_brief as words
from hockeytui.analysis.trades.candidates import candidates
from hockeytui.analysis.trades.market import DepthChart, market_of, priced_market
from hockeytui.analysis.trades.needs import Need
from hockeytui.analysis.trades.outcome import GAIN_COLUMNS, PART_COLUMNS, Outcome, season_games, trade_outcome
from hockeytui.analysis.trades.proposal import Trade, trade_of_players
from hockeytui.app.dialogs.form import Form
from hockeytui.app.dialogs.trade_forms import filled_need, filled_trade, need_form, trade_fields
from hockeytui.app.explorer import Explorer
from hockeytui.app.guarded_app import awaits_a_query
from hockeytui.app.links import TradeLink
from hockeytui.app.navigation import key
from hockeytui.app.sheet import Sheet, renamed
from hockeytui.core.brief import Brief
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.marks import heading
from hockeytui.core.text import counted, printable

_FILTERS = ("season", "team", "salaries")
_TRADE_TAB, _CANDIDATES_TAB = 0, 1
_ON_THE_PAGE = 25
_NOBODY = "Nobody is in the trade. Press o to type one, or i on a player under Candidates or Roster."


def _known(columns: Sequence[str]) -> Callable[[pd.DataFrame], list[str]]:
    return lambda frame: [name for name in columns if name in frame and frame[name].notna().any()]


class TradeScreen(Explorer):
    ROW_ACTIONS = (*Explorer.ROW_ACTIONS, "toggle_traded")
    NEVER_CLEARED = (*Explorer.NEVER_CLEARED, "team")
    BINDINGS: ClassVar[list[BindingType]] = [
        key("t", "pick_team", "Choose the team", "team"),
        key("i", "toggle_traded", "Put this player in the trade, or out of it", "in/out"),
        key("o", "edit_trade", "Type the trade's teams and players", "trade"),
        key("n", "edit_need", "What the team needs: position, shot, age and salary", "need"),
    ]

    def __init__(self, link: TradeLink) -> None:
        self._player_ids: tuple[str, ...] = (link.player_id,) if link.player_id else ()
        self._first_player = link.player_id
        self._partner: str | None = None
        self._need = Need()
        super().__init__(self._sheets(), own={"team": link.team}, brief=self._brief)
        self.tab = _TRADE_TAB if link.player_id else _CANDIDATES_TAB

    def _sheets(self) -> list[Sheet]:
        moves = Sheet(
            "Trade",
            "trade",
            lambda library, filters: self._outcome(library, filters).moves,
            _known(words.MOVE_COLUMNS),
            _FILTERS,
            card=self._verdict,
            empty=_NOBODY,
            needs=("ratings",),
            needs_ice_time=True,
            note="What each side gains from a trade. i takes a player out; o types a trade.",
        )
        targets = replace(
            moves,
            title="Candidates",
            name="candidates",
            load=self._candidates,
            columns=lambda frame: _known(words.candidate_columns(frame))(frame),
            filters=(*_FILTERS, "min_toi"),
            card=self._wanted,
            terms=renamed({"trade_goals_low": "low", "trade_goals_high": "high"}),
            empty="Nobody meets these limits. Press n to change them, or - for less ice time.",
            note="Who would add most to this team. i trades for one; n says what it needs.",
        )
        roster = replace(
            moves,
            title="Roster",
            name="trade-roster",
            load=self._roster,
            columns=_known(("label", "depth", *words.ABOUT_A_PLAYER)),
            card=lambda library, filters: heading(self._trade(library, filters).first.team),
            note="The team's players. i offers one in the trade.",
        )
        parts = replace(
            moves,
            title="Parts",
            name="trade-teams",
            load=lambda library, filters: self._outcome(library, filters).teams,
            columns=_known(("team", "trade_goals", *PART_COLUMNS, *GAIN_COLUMNS[1:], "salary_change")),
            note="Where each side's goals from the trade come from.",
        )
        return [moves, targets, roster, parts]

    def _trade(self, library: Library, filters: Filters) -> Trade:
        """Opened on a player with no team in sight, it acts for his team."""
        view = library.view(filters)
        first = view.player_row(self._first_player or "")
        if filters.team is None and first is not None:
            team = market_of(view)["team"][first]
        else:
            team = chosen_team(library, filters)
        return trade_of_players(view, team, self._player_ids, self._partner)

    def _outcome(self, library: Library, filters: Filters) -> Outcome:
        return trade_outcome(library.view(filters), filters, self._trade(library, filters))

    def _verdict(self, library: Library, filters: Filters) -> RenderableType:
        trade = self._trade(library, filters)
        if not any(offer.players for offer in trade.offers):
            return heading(trade.first.team)
        sentences = words.findings(self._outcome(library, filters))
        title = heading(words.trade_title(library.view(filters), trade))
        return Group(title, *(Text(printable(sentence)) for sentence in sentences))

    def _candidates(self, library: Library, filters: Filters, need: Need | None = None) -> pd.DataFrame:
        offer = self._trade(library, filters).first
        return candidates(library.view(filters), filters, offer, need or self._need)

    def _wanted(self, library: Library, filters: Filters) -> RenderableType:
        view = library.view(filters)
        offer = self._trade(library, filters).first
        limits = words.limits(view, filters, offer, self._need)
        return heading(
            words.candidates_title(view, offer), *limits, f"over {counted(season_games(view), 'game')}"
        )

    def _roster(self, library: Library, filters: Filters) -> pd.DataFrame:
        view = library.view(filters)
        offer = self._trade(library, filters).first
        market = priced_market(view, filters)
        own = market[market["team"] == offer.team].sort_values("toi_seconds", ascending=False, kind="stable")
        states = [own.index.isin(offer.players), own.index.isin(DepthChart(view, offer.team).regulars)]
        return own.assign(depth=np.select(states, ["offered", "regular"], "spare")).reset_index(drop=True)

    def _brief(self, library: Library, filters: Filters) -> Brief:
        view = library.view(filters)
        trade = self._trade(library, filters)
        if self.tab == _CANDIDATES_TAB or not any(offer.players for offer in trade.offers):
            return words.candidates_brief(view, filters, trade.first, self._need, None, _ON_THE_PAGE)
        return words.trade_brief(view, filters, trade)

    def action_toggle_traded(self) -> None:
        player_id = self.subject().ids[0]
        if player_id in self._player_ids:
            self._player_ids = tuple(other for other in self._player_ids if other != player_id)
        else:
            self._player_ids += (player_id,)
        self.action_turn_to(_TRADE_TAB if self.tab == _CANDIDATES_TAB else self.tab)

    @awaits_a_query
    async def action_edit_trade(self) -> None:
        library = self.session.library
        filters = self.filters

        def checked(values: dict[str, str]) -> tuple[Trade, tuple[str, ...]]:
            view = library.view(filters)
            trade = filled_trade(view, values)
            trade_outcome(view, filters, trade)  # an impossible trade stays in the form
            rows = [row for offer in trade.offers for row in offer.players]
            return trade, tuple(view.players["player_id"][rows])

        async def submit(values: dict[str, str]) -> None:
            trade, self._player_ids = await self.session.ask(checked, values)
            self._partner = trade.second.team if trade.second else None
            self.own["team"] = trade.first.team
            self.action_turn_to(_TRADE_TAB)

        fields = await self.session.ask(
            lambda: trade_fields(library.view(filters), self._trade(library, filters))
        )
        self.app.push_screen(Form("Trade", fields, submit))

    def action_edit_need(self) -> None:
        async def submit(values: dict[str, str]) -> None:
            need = filled_need(values)
            # A limit that the data cannot answer stays in the form.
            await self.session.ask(self._candidates, self.session.library, self.filters, need)
            self._need = need
            self.action_turn_to(_CANDIDATES_TAB)

        self.app.push_screen(need_form(self._need, submit))


def create(link: TradeLink) -> Explorer:
    return TradeScreen(link)
