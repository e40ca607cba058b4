"""The screens, links between them, and the keys that the help and the palette list."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from textual.binding import Binding
from textual.dom import DOMNode
from textual.screen import Screen

MAIN_SCREENS = {
    "players": "Players",
    "pairs": "Pairs",
    "correlations": "Correlations",
    "fit": "Fit",
    "model": "Model",
    "team": "Team",
    "data": "Data",
}


class Link(NamedTuple):
    screen: str  # a module of hockeytui.app.screens
    arguments: tuple[Any, ...]


def key(keys: str, action: str, tooltip: str, footer: str = "") -> Binding:
    """One declaration serves the key, the help, the palette and, given a word for it, the footer."""
    return Binding(keys, action, footer, show=bool(footer), tooltip=tooltip)


def documented_bindings(screen: Screen) -> Iterator[tuple[DOMNode, Binding]]:
    """The active bindings that say what they do, once each, with all their keys."""
    found: dict[str, tuple[DOMNode, Binding, list[str]]] = {}
    for active in screen.active_bindings.values():
        if active.binding.tooltip and active.enabled and not active.binding.priority:
            _, _, keys = found.setdefault(active.binding.action, (active.node, active.binding, []))
            keys.append(screen.app.get_key_display(active.binding))
    for node, binding, keys in found.values():
        yield node, binding.with_key(binding.key, " ".join(keys))
