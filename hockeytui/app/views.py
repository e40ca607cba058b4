"""`:` jumps to a view by name. The views are read from the screens, so no list of them is kept."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from hockeytui.app.explorer import Explorer
from hockeytui.app.links import Link, MatchupLink, TradeLink
from hockeytui.app.navigation import MAIN_SCREENS
from hockeytui.app.shell import Shell, screen_module

_PLACE_WIDTH = 34


class View(NamedTuple):
    screen: str
    title: str
    note: str
    open: Callable[[], None]

    @property
    def label(self) -> str:
        return f"{f'{self.screen} › {self.title}':<{_PLACE_WIDTH}} {self.note}"


def _views_of(name: str, screen: Explorer, open_tab: Callable[[int], None]) -> Iterator[View]:
    for tab, sheet in enumerate(screen.sheets):
        yield View(name, sheet.title, sheet.note, partial(open_tab, tab))


def _card_views(app: Shell, link: Link) -> Iterator[View]:
    card = screen_module(link.screen).create(link)
    return _views_of(link.title, card, partial(app.open_link, link))


def all_views(app: Shell) -> Iterator[View]:
    """Those of the open card, the main screens, the match-up, the trade, and the card that Enter opens."""
    current = app.screen
    if isinstance(current, Explorer) and current.link:
        yield from _views_of(current.link.title, current, current.action_turn_to)
    for name, title in MAIN_SCREENS.items():
        yield from _views_of(title, app.installed(name), partial(app.action_show, name))
    links: list[Link] = [MatchupLink(), TradeLink()]
    if isinstance(current, Explorer):
        links = [current.matchup_link(), current.trade_link(), *filter(None, [current.link_at_cursor])]
    for link in links:
        yield from _card_views(app, link)
