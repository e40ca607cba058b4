"""The methods of `Database` that answer a question about one subject, as a card.

Each imports its own analysis, so that no command waits for another's.
"""

from hockeytui.api.workspace import Workspace


class Questions:
    _workspace: Workspace
