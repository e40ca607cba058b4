"""A drawing as plain shapes. The template turns them into SVG, and escapes their text."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from hockeytui.core.text import printable

WIDTH = 560
LETTER = 6.5  # about a letter's width


class Shape(NamedTuple):
    tag: str
    style: str
    attributes: dict[str, float | str]
    text: str
    tip: str


class _Span(NamedTuple):
    """The room that a name or a point takes."""

    left: float
    right: float
    y: float

    def overlaps(self, other: "_Span") -> bool:
        return self.left <= other.right and other.left <= self.right and abs(self.y - other.y) <= 10


@dataclass
class Drawing:
    title: str
    caption: str
    width: float = WIDTH
    height: float = 0
    shapes: list[Shape] = field(default_factory=list)

    def add(self, tag: str, style: str, text: str = "", tip: str = "", /, **attributes: float | str) -> None:
        rounded = {
            name: value if isinstance(value, str) else round(float(value), 2)
            for name, value in attributes.items()
        }
        self.shapes.append(Shape(tag, style, rounded, printable(text), printable(tip)))

    def name_points(
        self, named: list[tuple[str, float, float]], margin: float, above_first: bool = False
    ) -> None:
        """Each name goes beside its point (x, y), or above or below it. Without room it is left out."""
        taken = [_Span(x - 4, x + 4, y) for _, x, y in named]
        for name, x, y in named:
            width = LETTER * len(name)
            centred = min(max(x - width / 2, margin), self.width - width)
            beside = [(x + 7, y), (x - 7 - width, y)]
            stacked = [(centred, y - 12), (centred, y + 12)]
            for left, down in stacked + beside if above_first else beside + stacked:
                span = _Span(left, left + width, down)
                inside = margin <= left <= self.width - width and down >= 0
                if inside and not any(map(span.overlaps, taken)):
                    taken.append(span)
                    self.add("text", "name middle", name, x=left + width / 2, y=down)
                    break


def points_of(x: Iterable[float], y: Iterable[float]) -> str:
    return " ".join(f"{across:.1f},{down:.1f}" for across, down in zip(x, y, strict=True))


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"
