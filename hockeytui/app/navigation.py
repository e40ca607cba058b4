"""The main screens, and the keys that the footer, the help and the palette list."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from textual.binding import ActiveBinding, Binding
from textual.dom import DOMNode
from textual.screen import Screen

# In the order of their digits. Each is hockeytui/app/screens/NAME_screen.py.
MAIN_SCREENS = {
    "players": "Players",
    "pairs": "Pairs",
    "correlations": "Correlations",
    "fit": "Fit",
    "model": "Model",
    "team": "Team",
    "data": "Data",
    "games": "Games",
    "league": "League",
}
DIGITS = {name: digit for digit, name in enumerate(MAIN_SCREENS, 1)}


class OwnedBinding(NamedTuple):
    owner: DOMNode  # the widget, screen or app that has the action
    binding: Binding


def key(keys: str, action: str, tooltip: str, footer: str = "") -> Binding:
    """One declaration serves the key, the help, the palette and, given a word for it, the footer."""
    return Binding(keys, action, footer, show=bool(footer), tooltip=tooltip)


def documented_bindings(screen: Screen) -> Iterator[OwnedBinding]:
    """The active bindings that say what they do, once each, with all their keys."""
    by_action: dict[str, list[ActiveBinding]] = defaultdict(list)
    for active in screen.active_bindings.values():
        if active.binding.tooltip and active.enabled and not active.binding.priority:
            by_action[active.binding.action].append(active)
    for alike in by_action.values():
        keys = " ".join(screen.app.get_key_display(active.binding) for active in alike)
        first = alike[0]
        yield OwnedBinding(first.node, first.binding.with_key(first.binding.key, keys))
