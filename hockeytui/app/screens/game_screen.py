"""The keys of a game's screen."""

from typing import ClassVar

from textual.binding import BindingType

from hockeytui.app.explorer import Explorer
from hockeytui.app.navigation import key
from hockeytui.questions.game_question import GameQuestion
from hockeytui.questions.links import GameSight, Link, matchup_link


class GameScreen(Explorer):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("v", "swap_teams", "See it from the other team's side", "other team"),
        key("z", "next_period", "Zoom to the next period, or back to the whole game", "period"),
    ]
    about: GameSight

    def matchup_link(self) -> Link:
        loaded = self.contents.asked
        return matchup_link(*loaded.game.teams) if isinstance(loaded, GameQuestion) else matchup_link()

    def action_swap_teams(self) -> None:
        self.ask_about(self.about._replace(side=1 - self.about.side))

    def action_next_period(self) -> None:
        self.ask_about(self.about._replace(zooms=self.about.zooms + 1))
