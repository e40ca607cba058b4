"""Screen 6: how a team fits together, and its best line-up."""

from typing import Any, ClassVar

from textual.binding import BindingType

from hockeytui.app.explorer import Explorer
from hockeytui.app.guarded_app import awaits_a_query
from hockeytui.app.heat_map_sheets import heat_map_sheets
from hockeytui.app.lineup_sheets import LineupBuilder
from hockeytui.app.links import SubjectLink
from hockeytui.app.navigation import key
from hockeytui.core.filters import SEASON_FILTERS
from hockeytui.core.subjects import Subject


class TeamScreen(Explorer):
    ROW_ACTIONS = (*Explorer.ROW_ACTIONS, "toggle_injured", "toggle_pin")
    NEVER_CLEARED = (*Explorer.NEVER_CLEARED, "team")
    BINDINGS: ClassVar[list[BindingType]] = [
        key("t", "pick_team", "Choose the team", "team"),
        key("o", "options", "Line-up options: pins, injuries, trade targets, shares and sides", "options"),
        key("i", "toggle_injured", "Mark this player injured, or fit again", "injured"),
        key("P", "toggle_pin", "Pin this player to another, or undo the pin", "pin"),
    ]

    def __init__(self) -> None:
        self.builder = LineupBuilder(self)
        sheets = [*heat_map_sheets(), *self.builder.sheets()]
        super().__init__(sheets, "team", {"strength": "5v5", "min_toi": 10.0}, self.builder.brief)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("options", "write_page"):
            return self.sheet.name != "pairs"
        if action in ("toggle_injured", "toggle_pin"):
            return self.sheet.name in ("lineup", "roster")
        return super().check_action(action, parameters)

    def change(self, **changes: Any) -> None:
        if changes.keys() & {"team", *SEASON_FILTERS}:
            self.builder.clear()
        super().change(**changes)

    def subject(self) -> Subject:
        link = self.link_at_cursor
        return link.subject if isinstance(link, SubjectLink) else super().subject()

    @awaits_a_query
    async def action_options(self) -> None:
        self.app.push_screen(await self.builder.form())

    @awaits_a_query
    async def action_toggle_injured(self) -> None:
        await self.builder.toggle_injured(self.subject())

    def action_toggle_pin(self) -> None:
        self.builder.toggle_pin(self.subject())


def create() -> Explorer:
    return TeamScreen()
