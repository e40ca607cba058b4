"""What the tabs of a game's screen share: the game, its title, and the side and period in sight."""

from collections.abc import Callable, Sequence
from typing import Any

import pandas as pd
from rich.text import Text

from hockeytui.analysis.games.game_formats import game_terms
from hockeytui.analysis.games.one_game import AWAY, Game, game_of
from hockeytui.app.links import GameLink, Link, link_of
from hockeytui.app.sheet import SEASON, Sheet
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.marks import heading

AT_A_STRENGTH = (*SEASON, "strength")


class OpenGame:
    """The screen's keys change `side` and `zooms`."""

    def __init__(self, link: GameLink) -> None:
        self.link = link
        self.side = AWAY
        self.zooms = 0
        self.teams: list[str] = []  # the visitor and the home team, once the game has been loaded

    def game(self, library: Library, filters: Filters) -> Game:
        game = game_of(library, filters, self.link.game_id)
        self.teams = game.teams
        return game

    def period(self, game: Game) -> int:
        """The one zoomed to, or 0 for the whole game."""
        return self.zooms % (len(game.periods) + 1)

    def sheet(
        self,
        title: str,
        query: Callable[[Game, Filters], pd.DataFrame],
        columns: Sequence[str] | Callable[[pd.DataFrame], Sequence[str]],
        **changes: Any,
    ) -> Sheet:
        def link(row: pd.Series, _: str) -> Link | None:
            return link_of(row.drop("game_id"))  # this game is open already

        usual: dict[str, Any] = {"filters": SEASON, "card": self.title, "terms": game_terms, "link": link}
        return Sheet(
            title,
            f"{title.lower().replace(' ', '-')}-{self.link.game_id}",
            lambda library, filters: query(self.game(library, filters), filters),
            columns,
            needs=("xg",),
            **usual | changes,
        )

    def title(self, library: Library, filters: Filters, *details: str) -> Text:
        game = self.game(library, filters)
        estimated = "ice time estimated" if game.result["toi_source"] == "estimated" else ""
        return heading(game.title, game.result["date"], *details, estimated)

    def zoomed_title(self, library: Library, filters: Filters) -> Text:
        game = self.game(library, filters)
        period = self.period(game)
        return self.title(library, filters, game.periods[period - 1].title if period else "")
