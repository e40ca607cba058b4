"""The card of one to five skaters, whose keys add a teammate or drop one."""

from typing import ClassVar

from textual.binding import BindingType

from hockeytui.analysis.pairs.splits import by_linemate
from hockeytui.analysis.pairs.together import subject_players
from hockeytui.app.explorer import Explorer
from hockeytui.app.guarded_app import awaits_a_query
from hockeytui.app.navigation import key
from hockeytui.core.glossary import term
from hockeytui.core.subjects import Subject
from hockeytui.questions.links import link_to
from models.ratings.forecast import SKATERS


class GroupScreen(Explorer):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("A", "add_skater", "Add a teammate, to see them with and without each other", "add"),
        key("D", "drop_skater", "Drop one of these skaters", "drop"),
    ]
    about: Subject

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        size = len(self.about.ids)
        possible = {"add_skater": size < SKATERS, "drop_skater": size > 1}
        return possible[action] if action in possible else super().check_action(action, parameters)

    @awaits_a_query
    async def action_add_skater(self) -> None:
        """Anyone who shared the ice with them all, at any strength. The most time comes first."""
        whole = self.filters.whole_season
        mates = await self.session.ask(by_linemate, self.session.library, whole, self.about.ids)
        groups = {}
        for mate in mates.to_dict("records"):
            label = f"{mate['partner']}  {mate['team']}  {term('toi_seconds').show(mate['toi_seconds'])} min"
            groups[label] = Subject((*self.about.ids, mate["partner_id"]), mate["team"])
        self.choose("Add a teammate", groups, self._open)

    @awaits_a_query
    async def action_drop_skater(self) -> None:
        players = await self.session.ask(subject_players, self.session.library, self.filters, self.about)
        groups = {}
        for player in reversed(players):
            rest = tuple(one for one in self.about.ids if one != player["player_id"])
            groups[player["label"]] = Subject(rest, self.about.team if len(rest) > 1 else None)
        self.choose("Drop a skater", groups, self._open)

    def _open(self, group: Subject) -> None:
        self.app.open_link(link_to(group))
