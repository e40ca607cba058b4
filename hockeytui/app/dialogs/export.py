"""`e`: write the view in sight to a file."""

from pathlib import Path

from hockeytui.app.dialogs.form import Field, Form
from hockeytui.app.page import Page
from hockeytui.reports import FORMATS
from hockeytui.text import counted


def export_form(page: Page) -> Form:
    session, sheet, filters = page.session, page.sheet, page.filters

    async def submit(values: dict[str, str]) -> None:
        from hockeytui.reports.write import write_report

        frame = page.grid.sorted_frame()
        if sheet.exported:
            frame = await session.ask(sheet.exported, session.library, filters)
        folder, format = Path(values["folder"]).expanduser(), values["format"]
        files = await session.ask(write_report, session.library, filters, {sheet.name: frame}, folder, format)
        session.memory.keep("export", [values["folder"], format])
        page.app.tell(f"Wrote {counted(len(frame), 'row')} to {files[0].absolute()}.")

    folder, format = session.memory.get("export", ["report", FORMATS[0]])
    fields = [Field("folder", "Folder", folder), Field("format", "Format", format, FORMATS)]
    return Form(f"Export {sheet.name}", fields, submit)
