"""The methods of `Database` that answer a question about one subject, as a card.

Each imports its own analysis, so that no command waits for another's.
"""

from collections.abc import Sequence

from hockeytui.analysis.teams.last_season import season_of_teams
from hockeytui.api.options import Options
from hockeytui.api.workspace import Workspace


class Questions:
    _workspace: Workspace

    def _in_a_season_of(self, teams: Sequence[object], options: Options) -> tuple[Options, list[str]]:
        filters, notes = season_of_teams(self._workspace.library, options.filters, list(map(str, teams)))
        return options._replace(filters=filters), notes
