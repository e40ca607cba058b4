"""The keys and forms of a trade's screen."""

from dataclasses import asdict, replace
from typing import Any, ClassVar

from textual.binding import BindingType

from hockeytui.analysis.trades.needs import POSITIONS, SIDES, Need
from hockeytui.analysis.trades.outcome import trade_outcome
from hockeytui.analysis.trades.proposal import Trade, TradeRequest, typed_trade
from hockeytui.app.dialogs.form import Field, Form, Handler
from hockeytui.app.explorer import Explorer
from hockeytui.app.guarded_app import awaits_a_query
from hockeytui.app.navigation import key
from hockeytui.core.brief import Brief
from hockeytui.core.errors import QueryError
from hockeytui.core.season_view import SeasonView
from hockeytui.questions.trade_question import CandidatesQuestion, TradeQuestion

_NAMES = "Names, with commas between them."
_NO_CHOICE = {"position": "auto", "shoots": "any"}
_TRADE_TAB = TradeQuestion.TABS.index(TradeQuestion.moves)
_CANDIDATES_TAB = TradeQuestion.TABS.index(TradeQuestion.candidates)


def trade_fields(view: SeasonView, trade: Trade) -> list[Field]:
    def names(players: tuple[int, ...]) -> str:
        return ", ".join(view.players["label"][list(players)])

    return [
        Field("team", "Team", trade.first.team, hint="The team that you act for."),
        Field("gives", "Gives", names(trade.first.players), hint=_NAMES),
        Field("partner", "To", trade.second.team if trade.second else "", hint="The other team."),
        Field("gets", "For", names(trade.arriving(trade.first)), hint=_NAMES),
    ]


def filled_trade(view: SeasonView, values: dict[str, str]) -> Trade:
    if values["gets"] and not values["partner"]:
        raise QueryError("Name the other team too.")
    second = f"{values['partner']}:{values['gets']}" if values["partner"] else None
    return typed_trade(view, f"{values['team']}:{values['gives']}", second)


def need_form(need: Need, submit: Handler) -> Form:
    def shown(name: str) -> str:
        value = asdict(need)[name]
        if value is None:
            return _NO_CHOICE.get(name, "")
        return value if isinstance(value, str) else f"{value:.12g}"

    fields = [
        Field(
            "position", "Position", shown("position"), ("auto", *POSITIONS), "auto is that of whoever leaves."
        ),
        Field("shoots", "Shoots", shown("shoots"), ("any", *SIDES)),
        Field("min_age", "Age ≥", shown("min_age")),
        Field("max_age", "Age ≤", shown("max_age")),
        Field(
            "max_salary", "Salary ≤", shown("max_salary"), hint="In full or in millions. f names the file."
        ),
    ]
    return Form("What the team needs", fields, submit)


def filled_need(values: dict[str, str]) -> Need:
    return Need.of({name: value for name, value in values.items() if value != _NO_CHOICE.get(name)})


class TradeScreen(Explorer):
    ROW_ACTIONS = (*Explorer.ROW_ACTIONS, "toggle_traded")
    NEVER_CLEARED = (*Explorer.NEVER_CLEARED, "team")
    BINDINGS: ClassVar[list[BindingType]] = [
        key("t", "pick_team", "Choose the team", "team"),
        key("i", "toggle_traded", "Put this player in the trade, or out of it", "in/out"),
        key("o", "edit_trade", "Type the trade's teams and players", "trade"),
        key("n", "edit_need", "What the team needs: position, shot, age and salary", "need"),
    ]
    about: TradeRequest

    def brief(self, asked: Any) -> Brief:
        if self.tab == _CANDIDATES_TAB or not asked.has_players:
            asked = CandidatesQuestion(asked.library, asked.filters, asked.about)
        return super().brief(asked)

    def action_toggle_traded(self) -> None:
        player_id = self.subject().ids[0]
        others = tuple(other for other in self.about.player_ids if other != player_id)
        self.about = replace(
            self.about, player_ids=others if player_id in self.about.player_ids else (*others, player_id)
        )
        self.action_turn_to(_TRADE_TAB if self.tab == _CANDIDATES_TAB else self.tab)

    @awaits_a_query
    async def action_edit_trade(self) -> None:
        asked: TradeQuestion = self.asked()

        def checked(values: dict[str, str]) -> TradeRequest:
            trade = filled_trade(asked.view, values)
            # An impossible trade stays in the form.
            trade_outcome(asked.view, asked.filters, trade, asked.games)
            return asked.about.with_trade(asked.view, trade)

        async def submit(values: dict[str, str]) -> None:
            request = await self.session.ask(checked, values)
            self.chosen.own["team"] = request.team  # from where `t` can change it
            self.about = replace(request, team=None)
            self.action_turn_to(_TRADE_TAB)

        fields = await self.session.ask(lambda: trade_fields(asked.view, asked.trade))
        self.app.push_screen(Form("Trade", fields, submit))

    def action_edit_need(self) -> None:
        async def submit(values: dict[str, str]) -> None:
            asked = self.asked(replace(self.about, need=filled_need(values)))
            await self.session.ask(
                lambda: asked.candidates
            )  # a limit that the data cannot answer stays in the form
            self.about = asked.about
            self.action_turn_to(_CANDIDATES_TAB)

        self.app.push_screen(need_form(self.about.need, submit))
