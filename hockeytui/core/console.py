"""Messages and progress for headless commands. They go to standard error; data goes to standard output."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from hockeytui.core.text import printable, printable_lines
from store.progress import Progress

if TYPE_CHECKING:
    from rich.console import RenderableType


def say(message: object) -> None:
    print(printable_lines(message), file=sys.stderr)


def warn(message: object) -> None:
    say(f"warning: {message}")


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """Yields `progress(stage, done, total)`; a total of 0 means unknown. A log gets a line for each stage."""
    from rich import progress as parts
    from rich.console import Console

    console = Console(stderr=True)
    label = parts.TextColumn("{task.description}", markup=False)
    columns = label, parts.BarColumn(), parts.TaskProgressColumn(), parts.TimeRemainingColumn()
    current = None
    with parts.Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:

        def progress(stage: str, done: int, total: int) -> None:
            nonlocal current
            if stage != current:
                current = stage
                for task in bar.task_ids:
                    bar.remove_task(task)
                bar.add_task(printable(stage))
                if not console.is_terminal:
                    say(stage)
            bar.update(bar.task_ids[0], completed=done, total=total or None)

        yield progress


def show(*parts: RenderableType) -> None:
    """A command's answer, on standard output."""
    from rich.console import Console

    console = Console(markup=False, highlight=False, emoji=False)
    for part in parts:
        console.print(part)
