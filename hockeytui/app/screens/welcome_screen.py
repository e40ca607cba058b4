"""What an empty database opens on."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.screen import Screen
from textual.widgets import Static

from hockeytui.app.dialogs.data_forms import download_form, import_form
from hockeytui.app.navigation import key
from hockeytui.app.shell import Shell
from hockeytui.app.widgets.bars import Bar, key_hints, progress_text
from hockeytui.core.text import printable

_WAYS_IN = [
    key("d", "download", "Download a season from the NHL", "download"),
    key("i", "import", "Import your own files, folders or archives", "import"),
    key("t", "demo", "Try the demo, a simulated league with fictional players", "demo"),
]
_DEMO_CANCELLED = "The demo has no games yet. For real games, quit and start again without --demo."


class WelcomeScreen(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [*_WAYS_IN]
    app: Shell

    def compose(self) -> ComposeResult:
        text = Text.assemble(
            ("hockeytui", "bold"), "\nWho is good, who is good together, and how sure that is.\n\n"
        )
        text.append(_DEMO_CANCELLED if self.app.session.demo else "There are no games in this database yet.")
        text.append("\n\n")
        for way in _WAYS_IN:
            if self.check_action(way.action, ()):
                text.append(f" {way.key} ", "bold reverse").append(f" {way.tooltip}\n\n")
        yield Static(text.append(printable(self.app.session.library.path), "dim"), id="welcome")
        yield Bar("status")
        yield Bar("keys")

    def on_mount(self) -> None:
        work = self.app.session.work
        status = self.query_one("#status", Bar)
        self.query_one("#keys", Bar).show(*key_hints(self))
        work.advanced.subscribe(
            self, lambda _: status.show(Text(), progress_text(work.progress, work.seconds_left))
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Real games stay out of the demo's database."""
        return not (self.app.session.demo and action in ("download", "import"))

    def action_download(self) -> None:
        self.app.push_screen(download_form(self.app.session))

    def action_import(self) -> None:
        self.app.push_screen(import_form(self.app.session))

    async def action_demo(self) -> None:
        await self.app.open_demo()


def create() -> Screen[None]:
    return WelcomeScreen()
