"""One game: its flow, lines, match-ups, shifts, shots and plays."""

from typing import ClassVar

from textual.binding import BindingType

from hockeytui.analysis.games.game_review import game_review
from hockeytui.app.explorer import Explorer
from hockeytui.app.game_sheets import game_sheets
from hockeytui.app.links import GameLink, MatchupLink
from hockeytui.app.navigation import key
from hockeytui.app.open_game import OpenGame

_SHEETS_OF_ACTION = {
    "swap_teams": ("Head to head", "Shifts", "Opponents"),
    "next_period": ("Shifts", "Shots"),
}


class GameScreen(Explorer):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("v", "swap_teams", "See it from the other team's side", "other team"),
        key("z", "next_period", "Zoom to the next period, or back to the whole game", "period"),
    ]

    def __init__(self, link: GameLink) -> None:
        self.views = views = OpenGame(link)
        super().__init__(
            game_sheets(views),
            own=link.season._asdict(),
            brief=lambda library, filters: game_review(views.game(library, filters)),
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in _SHEETS_OF_ACTION:
            return self.sheet.title in _SHEETS_OF_ACTION[action]
        return super().check_action(action, parameters)

    def matchup_link(self) -> MatchupLink:
        return MatchupLink(*self.views.teams)

    def action_swap_teams(self) -> None:
        self.views.side = 1 - self.views.side
        self.reload()

    def action_next_period(self) -> None:
        self.views.zooms += 1
        self.reload()


def create(link: GameLink) -> Explorer:
    return GameScreen(link)
