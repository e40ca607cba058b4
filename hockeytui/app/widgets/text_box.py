"""A one-line input."""

from textual.widgets import Input


class TextBox(Input):
    def __init__(
        self, value: str = "", placeholder: str = "", name: str | None = None, id: str | None = None
    ) -> None:
        super().__init__(value, placeholder, name=name, id=id, compact=True)
        self.cursor_blink = False

    @property
    def content_width(self) -> int:
        """Constant for short text: each change of width would lay out and redraw the whole screen."""
        return max(super().content_width, self.size.width)
