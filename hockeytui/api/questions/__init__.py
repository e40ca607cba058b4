"""The methods of `Database` that answer a question about one subject, as a card."""

from hockeytui.api.workspace import Workspace


class Questions:
    _workspace: Workspace
