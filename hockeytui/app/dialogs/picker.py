"""Choose one of a list, narrowing it by typing."""

from collections.abc import Sequence
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Input, OptionList

from hockeytui.app.widgets.text_box import TextBox
from hockeytui.core.names import name_scores
from hockeytui.core.text import fold, printable


def _fitting(text: str, options: Sequence[str], names: Sequence[str]) -> list[str]:
    """Best first."""
    if not fold(text):  # nothing, or only punctuation
        return [option for option in options if text.strip() in option]
    # Any fit of its name counts for more than the best fit of the rest of an option.
    by_name = dict(zip(options, name_scores(text, names), strict=True))
    by_whole = dict(zip(options, name_scores(text, options), strict=True))
    fitting = [option for option in options if by_name[option] or by_whole[option]]
    fitting.sort(key=lambda option: (-by_name[option], -by_whole[option]))
    # An option whose first word is the text, such as `irl` beside `irl-dk`, goes first.
    return sorted(fitting, key=lambda option: fold(option.split()[0]) != fold(text))


class Picker(ModalScreen[str | None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss"),
        Binding("down", "move(1)"),
        Binding("up", "move(-1)"),
    ]

    def __init__(self, title: str, options: Sequence[str], names: Sequence[str] | None = None) -> None:
        """Where the options also hold a description, `names` are what people will type."""
        super().__init__()
        self._heading = title
        self._options = options
        self._names = names or options
        self._listed = list(options)
        self._list = OptionList(compact=True)
        self._list.can_focus = False

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as box:
            box.border_title = Text(self._heading)
            yield TextBox(placeholder="Type to narrow")
            yield self._list

    def on_mount(self) -> None:
        self._narrow("")

    def on_input_changed(self, event: Input.Changed) -> None:
        self._narrow(event.value)

    def _narrow(self, text: str) -> None:
        self._listed = _fitting(text, self._options, self._names)
        self._list.set_options(
            [Text(printable(one), no_wrap=True, overflow="ellipsis") for one in self._listed]
        )
        self._list.highlighted = 0 if self._listed else None

    def action_move(self, step: int) -> None:
        if self._listed:
            self._list.highlighted = ((self._list.highlighted or 0) + step) % len(self._listed)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if self._list.highlighted is not None:
            self.dismiss(self._listed[self._list.highlighted])

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(self._listed[event.option_index])
