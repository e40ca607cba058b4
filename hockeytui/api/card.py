"""What a command prints about one subject, with the tables behind it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from os import PathLike

import pandas as pd
from rich.console import Console, RenderableType

from hockeytui.api.options import path_of
from hockeytui.api.tables import callers_copy
from hockeytui.api.workspace import Workspace
from hockeytui.core.brief import Brief
from hockeytui.core.errors import UsageError
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.reports import STANDARD_OUTPUT
from hockeytui.reports.brief_page import save_page, to_page, with_data_caveats
from hockeytui.reports.files import to_standard_output

FilePath = str | PathLike[str]
_TEXT_WIDTH = 110


@dataclass(frozen=True, eq=False)
class Card:
    """`print` gives the command's text."""

    content: RenderableType
    tables: dict[str, pd.DataFrame]

    def __rich__(self) -> RenderableType:
        return self.content

    def __repr__(self) -> str:
        console = Console(width=_TEXT_WIDTH, color_system=None, force_jupyter=False)
        with console.capture() as capture:
            console.print(self.content)
        return capture.get()

    def to_html(self) -> str:
        """The printable page."""
        if not isinstance(self.content, Brief):
            raise UsageError("This card has no printable page.")
        return to_page(self.content)


def card_of(
    workspace: Workspace,
    library: Library,
    filters: Filters,
    brief: Brief,
    html: FilePath | None,
    notes: Sequence[str] = (),
) -> Card:
    """With `notes` at its top and the data's caveats at its foot. Given `html`, also writes the page."""
    brief = with_data_caveats(replace(brief, findings=[*notes, *brief.findings]), library, filters)
    if html == STANDARD_OUTPUT:
        to_standard_output(to_page(brief).encode())
    elif html is not None:
        file = save_page(brief, path_of("html", html))
        workspace.reporter.say(f"Wrote {file}.")
    return Card(brief, {name: callers_copy(frame) for name, frame in brief.tables.items()})
