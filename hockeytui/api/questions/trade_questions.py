"""Questions about trades."""

from typing import Any

from hockeytui.analysis.trades.needs import Need
from hockeytui.analysis.trades.proposal import typed_trade
from hockeytui.analysis.trades.trade_brief import candidates_brief, trade_brief
from hockeytui.api.card import Card, FilePath, card_of
from hockeytui.api.options import read_options, text
from hockeytui.api.questions import Questions
from hockeytui.core.errors import UsageError
from hockeytui.core.filters import SEASON_FILTERS

_FILTERS = (*SEASON_FILTERS, "min_toi", "salaries")


class TradeQuestions(Questions):
    def trade(
        self,
        first: str,
        second: str | None = None,
        /,
        *,
        position: str | None = None,
        shoots: str | None = None,
        min_age: float | None = None,
        max_age: float | None = None,
        max_salary: float | None = None,
        top: int = 15,
        games: int | None = None,
        html: FilePath | None = None,
        **filters: Any,
    ) -> Card:
        """What each side gains. A side is "TEAM:NAME,NAME": a team, and whom it gives up.

        With one side, it ranks the candidates for that team. Its table has them all, and its text the `top`.
        """
        sides = [str(side) for side in (first, second) if side]
        teams = [side.partition(":")[0].strip() for side in sides]
        options, notes = self._in_a_season_of(teams, read_options(filters, _FILTERS))
        limits = {"min_age": min_age, "max_age": max_age, "max_salary": max_salary}
        need = Need.of({"position": position, "shoots": shoots, **limits})
        for name, count in (("top", top), ("games", games)):
            if count is not None and not (isinstance(count, int) and count > 0):
                raise UsageError(f"{name}: {count!r} is not a whole number above 0.")
        if second and (need != Need() or options.filters.min_toi):
            raise UsageError("Position, shot, age, minutes and salary choose candidates. Give one side only.")
        with self._workspace.fitted(options, [options.filters.model, "ratings"]) as library:
            view = library.view(options.filters)
            trade = typed_trade(view, str(first), text(second))
            if trade.second is None:
                brief = candidates_brief(view, options.filters, trade.first, need, games, top)
            elif trade.first.players or trade.second.players:
                brief = trade_brief(view, options.filters, trade, games)
            else:
                raise UsageError("Neither side gives a player. Write a side as TEAM:NAME,NAME.")
            return card_of(self._workspace, library, options.filters, brief, html, notes)
