"""Questions about games."""

from dataclasses import replace
from typing import Any

from hockeytui.analysis.games.game_lookup import find_game
from hockeytui.analysis.games.game_review import further_tables, game_review
from hockeytui.analysis.games.one_game import game_of
from hockeytui.api.card import Card, FilePath, card_of
from hockeytui.api.options import read_options
from hockeytui.api.questions import Questions
from hockeytui.api.tables import callers_copy
from hockeytui.core.filters import SEASON_FILTERS
from hockeytui.core.table import get_table


class GameQuestions(Questions):
    def game(
        self,
        game: str | int | None = None,
        /,
        date: object = None,
        *,
        html: FilePath | None = None,
        **filters: Any,
    ) -> Card:
        """One game's review, by its id, or by a team and a date. By default the team's latest game."""
        options = read_options(filters, (*SEASON_FILTERS, "model"))
        wanted = None if game is None else str(game).strip()
        found = find_game(
            self._workspace.library, options.filters, wanted, None if date is None else str(date)
        )
        chosen = replace(options.filters, **found.entry.key._asdict())
        # The chance of winning opens at the forecast, as among the plays, wherever line-ups allow one.
        steps = get_table("plays" if found.entry.games_with_ice_time else "games").steps(chosen)
        with self._workspace.fitted(options._replace(filters=chosen), steps) as library:
            played = game_of(library, chosen, found.game_id)
            card = card_of(
                self._workspace, library, chosen, game_review(played, found.team), html, found.notes
            )
            further = further_tables(played, found.team)
        return replace(card, tables=card.tables | {name: callers_copy(one) for name, one in further.items()})
