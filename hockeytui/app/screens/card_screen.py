"""The screen of any question that a link opens."""

from contextlib import suppress
from typing import Any

from textual.screen import Screen

from hockeytui.analysis.common.scope_words import usual_strength
from hockeytui.app.explorer import Explorer
from hockeytui.app.screens.game_screen import GameScreen
from hockeytui.app.screens.group_screen import GroupScreen
from hockeytui.app.screens.lineup_screen import LineupScreen
from hockeytui.app.screens.matchup_screen import MatchupScreen
from hockeytui.app.screens.team_screen import TeamScreen
from hockeytui.app.screens.trade_screen import TradeScreen
from hockeytui.app.session import Session
from hockeytui.core.errors import QueryError
from hockeytui.core.filters import SHARED_FILTERS
from hockeytui.core.seasons import chosen_seasons
from hockeytui.questions.links import Link
from hockeytui.questions.question import get_question

# Those with keys of their own.
_SCREENS: dict[str, type[Explorer]] = {
    "game": GameScreen,
    "matchup": MatchupScreen,
    "trade": TradeScreen,
    "team": TeamScreen,
    "lineup": LineupScreen,
    "pair": GroupScreen,
    "player": GroupScreen,
}


def create(link: Link, below: Screen[Any], session: Session) -> Explorer:
    question = get_question(link.question)
    parts = question.tabs(link.about)
    own = _opening_filters(link, below, session)
    screen = _SCREENS.get(link.question, Explorer)(parts, own=own, question=question, about=link.about)
    screen.link = link
    screen.tab = next((tab for tab, part in enumerate(parts) if part.name == link.tab), 0)
    return screen


def _opening_filters(link: Link, below: Screen[Any], session: Session) -> dict[str, Any]:
    """A card keeps any season of the view that it was opened from, and its question decides the strength."""
    theirs = below.chosen.own if isinstance(below, Explorer) else {}
    shown = below.all_filters.strength if isinstance(below, Explorer) else "all"
    own = {name: value for name, value in theirs.items() if name in SHARED_FILTERS} | dict(link.filters)
    strength = get_question(link.question).opening_strength(shown, theirs.get("strength"))
    if strength is None:
        with suppress(QueryError):  # the screen says so, once it is open
            strength = usual_strength(chosen_seasons(session.seasons, session.filters(own), with_plays=True))
    return {"strength": strength or "all"} | own
