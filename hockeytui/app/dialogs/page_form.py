"""`E`: write a screen's brief as a page to print."""

from pathlib import Path

from hockeytui.app.dialogs.form import Field, Form
from hockeytui.app.session import Session
from hockeytui.core.brief import Brief
from hockeytui.core.errors import QueryError
from hockeytui.reports.brief_page import save_page
from hockeytui.reports.files import safe_names

_LONGEST_NAME = 60


def page_form(session: Session, brief: Brief) -> Form:
    warned_of: set[Path] = set()

    async def submit(values: dict[str, str]) -> None:
        file = Path(values["file"]).expanduser()
        if not file.name or file.is_dir():
            raise QueryError("Give the name of a file, such as page.html.")
        if file.exists() and file not in warned_of:
            warned_of.add(file)
            raise QueryError(f"{file} exists. Press Enter again to replace it, or give another name.")
        written = await session.ask(save_page, brief, file)
        session.memory.keep("pages", str(Path(values["file"]).parent))
        session.app.tell(f"Wrote {written.absolute()}. Open it in a browser to print it.")

    [name] = safe_names([brief.title], _LONGEST_NAME)
    suggestion = Path(session.memory.get("pages", "report")) / f"{name}.html"
    field = Field("file", "File", str(suggestion), hint="One HTML file that needs no connection.")
    return Form(f"A page to print: {brief.title}", [field], submit)
