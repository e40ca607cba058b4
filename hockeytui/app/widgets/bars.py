"""The one-line bars above and below every table."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from rich.style import Style
from rich.text import Text
from textual.binding import Binding
from textual.events import Click
from textual.screen import Screen
from textual.widget import Widget

from hockeytui.app.navigation import DIGITS, MAIN_SCREENS, documented_bindings
from hockeytui.core.text import printable
from hockeytui.engine.jobs import Progressed

# Those that most screens have, the most needed first.
_COMMON_ACTIONS = (
    "select", "turn(1)", "write_page", "search", "edit_filters", "sort(True)", "export", "matchup", "trade",
)  # fmt: skip
_BAR_CELLS = 8
_WIDE_ENOUGH_FOR_THE_MENU = 100
_SHORT_TITLES = {"correlations": "Corr."}


class Bar(Widget):
    """Text at either end. Where both do not fit, the left gives way."""

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self.left = Text()
        self.right = Text()

    def show(self, left: Text, right: Text | None = None) -> None:
        right = right or Text()
        if left != self.left or right != self.right:
            self.left = left
            self.right = right
            self.refresh()

    async def on_click(self, event: Click) -> None:
        if action := event.style.meta.get("action"):
            await self.app.run_action(action, self.screen)

    def render(self) -> Text:
        left = self.left.copy()
        left.truncate(max(self.size.width - self.right.cell_len - 1, 1), overflow="ellipsis", pad=True)
        return Text.assemble(left, " ", self.right, no_wrap=True)


def tabs(choices: Mapping[str, str], active: int | None, width: int) -> Text:
    """Labels by the action that a click runs. Those before the active one make way if it would be cut off."""
    actions = list(choices)
    labels = list(choices.values())
    first = 0
    if active is not None:
        widths = [len(label) + 2 for label in labels[: active + 2]]  # the next one should be in sight too
        while first < active and sum(widths[first:]) > width - 2:
            first += 1
    text = Text("‹" if first else "")
    for index in range(first, len(labels)):
        look = Style(bold=True, reverse=True) if index == active else Style()
        text.append(f" {printable(labels[index])} ", look + Style(meta={"action": actions[index]}))
    return text


@lru_cache(maxsize=16)
def menu(current: str, width: int) -> Text:
    """Every screen is always in sight, so a narrow terminal gets less space between them."""
    is_narrow = width < _WIDE_ENOUGH_FOR_THE_MENU
    titles = MAIN_SCREENS | _SHORT_TITLES if is_narrow else MAIN_SCREENS
    items = []
    for name, title in titles.items():
        label = f"{DIGITS[name]} {title}"
        look = Style(bold=True, reverse=True) if name == current else Style()
        click = Style(meta={"action": f"app.show('{name}')"})
        items.append(Text(label if is_narrow else f" {label} ", look + click))
    return Text(" " if is_narrow else "").join(items)


class Footer(NamedTuple):
    of_the_screen: Text
    of_the_app: Text


def key_hints(screen: Screen) -> Footer:
    """The footer: the screen's keys, its own first and as many as fit; then the app's."""
    shown = [one for one in documented_bindings(screen) if one.binding.show]
    places = {action: place for place, action in enumerate(_COMMON_ACTIONS, 1)}
    shown.sort(key=lambda one: places.get(one.binding.action, 0))
    right = Text("  ").join(_hint(binding) for owner, binding in shown if owner is screen.app)
    hints = [_hint(binding) for owner, binding in shown if owner is not screen.app]
    while hints and sum(hint.cell_len + 2 for hint in hints) + right.cell_len + 1 > screen.app.size.width:
        hints.pop()
    return Footer(Text("  ").join(hints), right)


def _hint(binding: Binding) -> Text:
    click = Style(meta={"action": f"app.simulate_key({binding.key!r})"})
    return Text.assemble(
        ((binding.key_display or "").split()[0], "bold"), f" {binding.description}", style=click
    )


def progress_text(progress: Progressed | None, seconds_left: float | None = None) -> Text:
    if progress is None:
        return Text()
    text = Text(printable(progress.stage), style="bold")
    if progress.total:
        filled = round(_BAR_CELLS * progress.done / progress.total)
        text.append(f" {'▓' * filled}{'░' * (_BAR_CELLS - filled)} {progress.done / progress.total:.0%}")
    if seconds_left is not None:
        text.append(f" {seconds_left // 60:.0f}:{int(seconds_left % 60):02d} left")
    return text
