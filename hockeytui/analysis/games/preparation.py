"""What all of a season's games share. It takes half a second, so the app asks for it before one is opened."""

from contextlib import suppress

from hockeytui.analysis.games.game_totals import faced_by_goalies
from hockeytui.analysis.lines.used_lines import habits
from hockeytui.analysis.shots.chances import win_chances_of
from hockeytui.core.errors import QueryError
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library


def prepare_games(library: Library, filters: Filters) -> None:
    with suppress(QueryError):  # the screen will say what is wrong
        view = library.view(filters)
        win_chances_of(view)
        habits(view)
        faced_by_goalies(view)
