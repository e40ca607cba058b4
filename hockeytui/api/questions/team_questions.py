"""Questions about teams."""

from typing import Any

from hockeytui.analysis.teams.one_team_tables import GAME_FILTERS
from hockeytui.analysis.teams.team_card import team_brief
from hockeytui.api.card import Card, FilePath, card_of
from hockeytui.api.options import read_options
from hockeytui.api.questions import Questions
from hockeytui.core.filters import SEASON_FILTERS
from hockeytui.core.names import resolve_team
from hockeytui.core.table import get_table


class TeamQuestions(Questions):
    def team(self, team: str, /, *, html: FilePath | None = None, **filters: Any) -> Card:
        """A team's lines, special teams, goalies, skaters and games, in the latest chosen season."""
        options, notes = self._in_a_season_of([team], read_options(filters, (*SEASON_FILTERS, *GAME_FILTERS)))
        chosen = options.filters
        library = self._workspace.library
        code = resolve_team(str(team), library.teams(library.entries(chosen)[-1:]))  # before any fit
        with self._workspace.fitted(options, get_table("teams").steps(chosen)) as library:
            return card_of(self._workspace, library, chosen, team_brief(library, chosen, code), html, notes)
