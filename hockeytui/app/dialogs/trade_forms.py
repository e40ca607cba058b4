"""The forms for a trade's two sides, and for what a team needs."""

from dataclasses import asdict

from hockeytui.analysis.trades.needs import POSITIONS, SIDES, Need
from hockeytui.analysis.trades.proposal import Trade, typed_trade
from hockeytui.app.dialogs.form import Field, Form, Handler
from hockeytui.core.errors import QueryError
from hockeytui.core.season_view import SeasonView

_NAMES = "Names, with commas between them."
_NO_CHOICE = {"position": "auto", "shoots": "any"}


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
