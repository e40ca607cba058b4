"""`:` jumps to a view by name. The views are read from the screens, so no list of them is kept."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from hockeytui.app.explorer import Explorer
from hockeytui.app.navigation import MAIN_SCREENS
from hockeytui.app.shell import Shell
from hockeytui.questions.links import Link, lineup_link, matchup_link, trade_link
from hockeytui.questions.part import Part
from hockeytui.questions.question import get_question

_PLACE_WIDTH = 34


class View(NamedTuple):
    screen: str
    title: str
    note: str
    open: Callable[[], None]

    @property
    def label(self) -> str:
        return f"{f'{self.screen} › {self.title}':<{_PLACE_WIDTH}} {self.note}"


def _views_of(
    app: Shell, name: str, parts: Sequence[Part], open_tab: Callable[[int], None]
) -> Iterator[View]:
    for tab, part in enumerate(parts):
        if part.suits(app.session.has_passes):
            yield View(name, part.title, part.hint or part.note, partial(open_tab, tab))


def _card_views(app: Shell, link: Link) -> Iterator[View]:
    question = get_question(link.question)
    parts = question.tabs(link.about)
    return _views_of(
        app, question.TITLE, parts, lambda tab: app.open_link(replace(link, tab=parts[tab].name))
    )


def all_views(app: Shell) -> Iterator[View]:
    """Those of the open card, the main screens, the match-up, the trade, and the card that Enter opens."""
    current = app.screen
    if isinstance(current, Explorer) and current.link:
        yield from _views_of(app, current.question.TITLE, current.parts, current.action_turn_to)
    for name, title in MAIN_SCREENS.items():
        yield from _views_of(app, title, app.installed(name).parts, partial(app.action_show, name))
    links = [matchup_link(), trade_link()]
    if isinstance(current, Explorer):
        links = [current.matchup_link(), current.trade_link(), *filter(None, [current.link_at_cursor])]
    for link in (*links, lineup_link(app.session.memory.last_team)):
        yield from _card_views(app, link)
