"""A team's card. As screen 6, it is that of the team last chosen."""

from typing import Any, ClassVar

from textual import on
from textual.binding import BindingType
from textual.events import ScreenResume

from hockeytui.app.contents import Contents
from hockeytui.app.explorer import Explorer
from hockeytui.app.memory import TEAM_SCREEN
from hockeytui.app.navigation import key
from hockeytui.app.screen_filters import following
from hockeytui.core.subjects import Subject
from hockeytui.questions.heat_maps import HEAT_MAPS
from hockeytui.questions.links import lineup_link
from hockeytui.questions.team_question import TeamQuestion


class OneTeamScreen(Explorer):
    """It is always of one team, and a cell in it can stand for a skater or a pair."""

    NEVER_CLEARED = (*Explorer.NEVER_CLEARED, "team")

    def subject(self) -> Subject:
        link = self.link_at_cursor
        return link.about if link and isinstance(link.about, Subject) else super().subject()


class TeamScreen(OneTeamScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("t", "pick_team", "Choose the team", "team"),
        key("L", "lineup", "The line-up: changes worth making, injuries and pins", "line-up"),
        key("v", "next_measure", "Show time together, net impact or the forecast", "measure"),
    ]

    def starting_filters(self) -> dict[str, Any]:
        return {"team": self.about or None}

    @on(ScreenResume)
    def follow_the_last_team(self) -> None:
        """Another team's card may have been opened meanwhile."""
        last = self.session.memory.last_team
        if self.link is None and self._has_loaded and last not in (None, self.filters.team):
            self.change(team=last)

    def show_contents(self, contents: Contents) -> None:
        super().show_contents(contents)
        if contents.filters.team and not contents.error and self.is_current:
            self.session.memory.keep_filters(TEAM_SCREEN, {"team": contents.filters.team})

    def team_in_sight(self) -> str | None:
        """Without a chosen team, the card is of the first."""
        return self.filters.team or next(iter(self.status.teams), None)

    def action_lineup(self) -> None:
        self.app.open_link(lineup_link(self.filters.team))

    def action_next_measure(self) -> None:
        shown = self.part
        self.parts = [following(HEAT_MAPS, part) if part is shown else part for part in self.parts]
        self.reload()


def create() -> Explorer:
    return TeamScreen(TeamQuestion.TABS, TEAM_SCREEN, question=TeamQuestion, about="")
