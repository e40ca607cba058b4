"""The answer to a question: what its command prints, with the tables behind it."""

from collections.abc import Callable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, replace
from os import PathLike
from typing import Any

import pandas as pd
from rich.console import Console, RenderableType

from hockeytui.api.options import count, numbers, path_of, read_options, switch, text, texts
from hockeytui.api.tables import callers_copy
from hockeytui.api.workspace import Workspace
from hockeytui.core.brief import Brief
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.questions import Kind
from hockeytui.questions.asking import Asking
from hockeytui.questions.question import get_question
from hockeytui.reports import STANDARD_OUTPUT
from hockeytui.reports.brief_page import save_page, to_page, with_data_caveats
from hockeytui.reports.files import to_standard_output

FilePath = str | PathLike[str]
_TEXT_WIDTH = 110
_CHECKS: dict[Kind, Callable[[str, Any], Any]] = {
    Kind.NAME: lambda _, value: str(value),
    Kind.WORDS: lambda _, value: " ".join(texts(value)),
    Kind.OPTIONAL_NAME: lambda _, value: text(value),
    Kind.VALUE: lambda _, value: value,
    Kind.OPTIONAL_VALUE: lambda _, value: {True: "", False: None, None: None}.get(value, str(value)),
    Kind.MORE_NAMES: lambda _, value: texts(value),
    Kind.NAMES: lambda _, value: texts(value),
    Kind.COUNT: count,
    Kind.NUMBERS: numbers,
    Kind.SWITCH: switch,
}


@dataclass(frozen=True, eq=False)
class Card:
    """`print` gives the command's text."""

    content: Brief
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
        return to_page(self.content)


def answer(
    workspace: Workspace, name: str, html: FilePath | None, filters: Mapping[str, Any], /, **given: Any
) -> Card:
    """Ask a question with the `given` arguments, fitting what is missing. With `html`, write its page."""
    question = get_question(name)
    options = read_options(filters, question.takes())
    arguments = {one.name: _CHECKS[one.kind](one.name, given[one.name]) for one in question.ARGUMENTS}
    with ExitStack() as held:

        def hold(chosen: Filters, steps: list[str], looks_ahead: bool) -> Library:
            fitted = workspace.fitted(options._replace(filters=chosen), steps, looks_ahead=looks_ahead)
            return held.enter_context(fitted)

        asking = Asking(
            workspace.library, options.filters, bool(filters.get("strength")), workspace.fit, hold
        )
        asked = question.asked(asking, **arguments)
        brief = with_data_caveats(asked.brief(), asked.library, asked.filters)
        tables = brief.tables | asked.further_tables()
    brief = replace(brief, findings=[*asking.notes, *brief.findings])
    if html == STANDARD_OUTPUT:
        to_standard_output(to_page(brief).encode())
    elif html is not None:
        file = save_page(brief, path_of("html", html))
        workspace.reporter.say(f"Wrote {file}.")
    return Card(brief, {name: callers_copy(frame) for name, frame in tables.items()})
