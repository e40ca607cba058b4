"""`e` and `E`: write the view in sight to a file, or its brief as a page to print."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from hockeytui.app.dialogs.form import Field, Form
from hockeytui.app.session import Session
from hockeytui.core.brief import Brief
from hockeytui.core.errors import QueryError
from hockeytui.core.text import counted
from hockeytui.questions.part import Part
from hockeytui.questions.question import Question
from hockeytui.reports import FORMATS

_LONGEST_NAME = 60


def _warn_once_if_it_exists(file: Path, warned_of: set[Path]) -> None:
    if file.exists() and file not in warned_of:
        warned_of.add(file)
        raise QueryError(f"{file} exists. Press Enter again to replace it, or write somewhere else.")


def page_form(session: Session, brief: Brief) -> Form:
    from hockeytui.reports.brief_page import save_page  # the reports are slow to load
    from hockeytui.reports.files import safe_names

    warned_of: set[Path] = set()

    async def submit(values: dict[str, str]) -> None:
        file = Path(values["file"]).expanduser()
        if not file.name or file.is_dir():
            raise QueryError("Give the name of a file, such as page.html.")
        _warn_once_if_it_exists(file, warned_of)
        written = await session.ask(save_page, brief, file)
        session.memory.keep("pages", str(Path(values["file"]).parent))
        session.app.tell(f"Wrote {written.absolute()}. Open it in a browser to print it.")

    [name] = safe_names([brief.title], _LONGEST_NAME)
    suggestion = Path(session.memory.get("pages", "report")) / f"{name}.html"
    field = Field("file", "File", str(suggestion), hint="One HTML file that needs no connection.")
    return Form(f"A page to print: {brief.title}", [field], submit)


def export_form(session: Session, part: Part, asked: Question[Any], in_sight: pd.DataFrame) -> Form:
    table = asked.file_of(part)
    filters = asked.filters
    exported = part.exported or (part.query if part.steady else None)
    warned_of: set[Path] = set()

    async def submit(values: dict[str, str]) -> None:
        from hockeytui.reports.write import file_names, write_report

        folder = Path(values["folder"]).expanduser()
        format = values["format"]
        [name] = file_names([table], format)
        file = folder / name
        _warn_once_if_it_exists(file, warned_of)
        frame = await session.ask(exported, asked) if exported else in_sight
        stated = filters
        if "strength" in frame and len(frame):  # forecasts are at 5v5 whatever the filters say
            stated = replace(filters, strength=frame["strength"].iloc[0])
        files = await session.ask(write_report, session.library, stated, {table: frame}, folder, format)
        session.memory.keep("export", [values["folder"], format])
        session.app.tell(f"Wrote {counted(len(frame), 'row')} to {files[0].absolute()}.")

    folder, format = session.memory.get("export", ["report", FORMATS[0]])
    fields = [Field("folder", "Folder", folder), Field("format", "Format", format, FORMATS)]
    return Form(f"Export {table}", fields, submit)
