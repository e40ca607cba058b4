"""A form at the foot of the screen, over the view that it changes."""

from collections.abc import Awaitable, Callable, Sequence
from inspect import isawaitable
from typing import ClassVar, NamedTuple, Self

from rich.style import Style
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.events import Click, DescendantFocus
from textual.geometry import Region
from textual.message import Message
from textual.screen import ModalScreen
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import Label, Static

from hockeytui.app.guarded_app import GuardedApp, awaits_a_query
from hockeytui.app.widgets.text_box import TextBox
from hockeytui.core.text import printable, printable_lines

Handler = Callable[[dict[str, str]], Awaitable[None] | None]
_FIELDS_IN_ONE_COLUMN = 8


class Field(NamedTuple):
    name: str
    label: str
    value: str = ""
    choices: Sequence[str] = ()
    hint: str = ""


class Choice(Widget, can_focus=True):
    """A few words, of which one is chosen."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,l,space", "step(1)"),
        Binding("left,h", "step(-1)"),
    ]

    class Changed(Message):
        pass

    def __init__(self, field: Field) -> None:
        super().__init__(name=field.name)
        self.choices = list(field.choices)
        self.value = field.value

    def render(self) -> Text:
        words = (
            Text(word, Style(reverse=word == self.value, meta={"choice": word})) for word in self.choices
        )
        return Text(" ").join(words)

    def _choose(self, value: str) -> None:
        self.value = value
        self.refresh()
        self.post_message(self.Changed())

    def action_step(self, step: int) -> None:
        self._choose(self.choices[(self.choices.index(self.value) + step) % len(self.choices)])

    def on_click(self, event: Click) -> None:
        if word := event.style.meta.get("choice"):
            self._choose(word)


class Form(ModalScreen[None]):
    """`edit` hears every change and `submit` hears Enter. Their errors are shown in the form."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "cancel"),
        Binding("enter", "submit", priority=True),
        Binding("down", "app.focus_next"),
        Binding("up", "app.focus_previous"),
    ]
    app: GuardedApp
    _behind: Sequence[Strip] = ()  # the screen under the form, as it was last drawn
    _said = Text()

    def __init__(
        self,
        title: str,
        fields: Sequence[Field],
        submit: Handler | None = None,
        edit: Handler | None = None,
        cancel: Callable[[], None] = lambda: None,
        notice: str = "",
    ) -> None:
        super().__init__()
        self._heading = title
        self._notice = notice
        self._fields = {field.name: field for field in fields}
        self._submit = submit or edit
        self._edit = edit
        self._cancel = cancel
        self._controls = [
            Choice(field) if field.choices else TextBox(field.value, name=field.name) for field in fields
        ]

    @property
    def values(self) -> dict[str, str]:
        return {control.name or "": control.value.strip() for control in self._controls}

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as box:
            box.border_title = Text(printable(self._heading))
            if len(self._fields) > 1:
                box.border_subtitle = "↑↓ field · ←→ choice · enter done · esc cancel"
            if self._notice:
                yield Static(Text(printable_lines(self._notice)))
            with Vertical(classes="fields two" if len(self._fields) > _FIELDS_IN_ONE_COLUMN else "fields"):
                for field, control in zip(self._fields.values(), self._controls, strict=True):
                    yield Horizontal(Label(Text(field.label)), control)
            yield Static(id="hint")

    def render_lines(self, crop: Region) -> list[Strip]:
        """What shows around the form. Textual's own way restyles each cell, which doubles a key's time."""
        stack = self.app.screen_stack
        below = stack[stack.index(self) - 1] if self in stack else None
        if below is None or below.is_modal or below.size != self.size:
            return super().render_lines(crop)
        self._behind = self._behind or below._compositor.render_strips()
        return [line.crop(crop.x, crop.right) for line in self._behind[crop.y : crop.bottom]]

    def refresh(self, *regions: Region, **options: bool) -> Self:
        """Textual calls this whenever the screen behind has changed."""
        self._behind = ()
        return super().refresh(*regions, **options)

    def _say(self, text: str, error: bool = False) -> None:
        words = Text(printable_lines(f"✗ {text}" if error else text))
        if words != self._said:
            self._said = words
            hint = self.query_one("#hint", Static)
            hint.update(words, layout=hint.has_class("long"))
            # A new height lays the whole form out again, so only an error that needs more lines gets them.
            is_long = error and (words.cell_len > hint.size.width or "\n" in words.plain)
            hint.update_classes({"error": error, "long": is_long})

    def _show_hint(self) -> None:
        field = self._fields.get(self.focused.name or "") if self.focused else None
        self._say(field.hint if field else "")

    def on_descendant_focus(self, _: DescendantFocus) -> None:
        self._show_hint()

    async def _call(self, handler: Handler | None) -> bool:
        try:
            if handler and isawaitable(result := handler(self.values)):
                await result
        except Exception as error:
            self._say(str(error) if isinstance(error, ValueError) else self.app.explain(error), error=True)
            return False
        self._show_hint()
        return True

    async def on_input_changed(self) -> None:
        await self._call(self._edit)

    async def on_choice_changed(self) -> None:
        await self._call(self._edit)

    @awaits_a_query
    async def action_submit(self) -> None:
        if await self._call(self._submit) and self.is_active:
            self.dismiss()

    def action_cancel(self) -> None:
        self._cancel()
        self.dismiss()


def listed_in(text: str) -> list[str]:
    return [part.strip() for part in text.split(",") if part.strip()]
