"""What a command prints about one subject, with the tables behind it."""

from dataclasses import dataclass

import pandas as pd
from rich.console import Console, RenderableType


@dataclass(frozen=True, eq=False)
class Card:
    """`print` gives the command's text."""

    content: RenderableType
    tables: dict[str, pd.DataFrame]

    def __rich__(self) -> RenderableType:
        return self.content

    def __repr__(self) -> str:
        console = Console(width=110, color_system=None, force_jupyter=False)
        with console.capture() as capture:
            console.print(self.content)
        return capture.get()
