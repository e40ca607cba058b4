"""`e`: write the view in sight to a file."""

from dataclasses import replace
from pathlib import Path

from hockeytui.app.dialogs.form import Field, Form
from hockeytui.app.tabbed_screen import TabbedScreen
from hockeytui.core.errors import QueryError
from hockeytui.core.text import counted
from hockeytui.reports import FORMATS


def export_form(screen: TabbedScreen) -> Form:
    session = screen.session
    sheet = screen.sheet
    filters = screen.filters
    warned_of: set[Path] = set()

    async def submit(values: dict[str, str]) -> None:
        from hockeytui.reports.write import file_names, write_report

        folder = Path(values["folder"]).expanduser()
        format = values["format"]
        [name] = file_names([sheet.name], format)
        file = folder / name
        if file.exists() and file not in warned_of:
            warned_of.add(file)
            raise QueryError(f"{file} exists. Press Enter again to replace it, or name another folder.")
        frame = screen.grid.sorted_frame()
        if sheet.exported:
            frame = await session.ask(sheet.exported, session.library, filters)
        stated = filters
        if "strength" in frame and len(frame):  # forecasts are at 5v5 whatever the filters say
            stated = replace(filters, strength=frame["strength"].iloc[0])
        files = await session.ask(write_report, session.library, stated, {sheet.name: frame}, folder, format)
        session.memory.keep("export", [values["folder"], format])
        screen.app.tell(f"Wrote {counted(len(frame), 'row')} to {files[0].absolute()}.")

    folder, format = session.memory.get("export", ["report", FORMATS[0]])
    fields = [Field("folder", "Folder", folder), Field("format", "Format", format, FORMATS)]
    return Form(f"Export {sheet.name}", fields, submit)
