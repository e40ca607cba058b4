"""A page of text to scroll through."""

from typing import ClassVar

from rich.console import RenderableType
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Static


class _Pages(VerticalScroll):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("j", "scroll_down"),
        Binding("k", "scroll_up"),
        Binding("space", "page_down"),
        Binding("g", "scroll_home"),
        Binding("G", "scroll_end"),
    ]


class ReadingDialog(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,q,question_mark,exclamation_mark", "dismiss")]

    def __init__(self, title: str, content: RenderableType) -> None:
        super().__init__()
        self._heading = title
        self.content = content

    def compose(self) -> ComposeResult:
        with _Pages(classes="dialog") as box:
            box.border_title = self._heading
            box.border_subtitle = "↑↓ scroll · esc close"
            yield Static(self.content)
