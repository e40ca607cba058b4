"""A screen with the keys that change its filters."""

from collections.abc import Sequence
from typing import Any, ClassVar

from textual.binding import Binding, BindingType
from textual.widgets import Input

from hockeytui.analysis.teams.pair_matrix import team_names
from hockeytui.app.dialogs.filter_form import filter_form
from hockeytui.app.dialogs.picker import Picker
from hockeytui.app.guarded_app import awaits_a_query
from hockeytui.app.navigation import key
from hockeytui.app.tabbed_screen import TabbedScreen
from hockeytui.core.errors import QueryError
from hockeytui.core.filters import FILTERS
from hockeytui.core.nhl_teams import with_full_name
from models.metrics import get_metric, metric_names
from store.labels import NHL

_MINUTE_STEPS = (0, 10, 25, 50, 100, 200, 300, 500, 750, 1000)
# An action is on offer where the sheet has the filter that it changes.
_FILTER_OF_ACTION = {"pick_team": "team", "minutes": "min_toi", "toggle_watched": "watched"}


class FilteringScreen(TabbedScreen):
    NEVER_CLEARED: ClassVar[tuple[str, ...]] = ("season", "model", "strength", "basis", "salaries", "market")
    BINDINGS: ClassVar[list[BindingType]] = [
        key("slash", "search", "Filter the rows as you type", "search"),
        Binding("down", "leave_search", show=False),
        key("f", "edit_filters", "Change any filter", "filters"),
        key("0", "clear_filters", "Clear the filters"),
        key("S", "pick_season", "Choose the season"),
        key("m", "pick_model", "Choose the model"),
        key("t", "pick_team", "Choose the team"),
        key("s", "cycle('strength')", "Next strength: all, 5v5, power play, short-handed"),
        key("K", "cycle('kind')", "Next kind: all, forwards, defence, mixed"),
        key("a", "cycle('without')", "Count time apart in all games, or only in those both played"),
        key("b", "cycle('basis')", "Correlate totals or rates per 60"),
        key("R", "cycle('method')", "Pearson's correlation or Spearman's, by rank"),
        key("plus,equals_sign", "minutes(1)", "Ask for more ice time"),
        key("minus", "minutes(-1)", "Ask for less ice time"),
        key("W", "toggle_watched", "Show only the watch list, or everyone"),
    ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "search":
            return self.sheet.columns != ()
        needed = parameters[0] if action == "cycle" else _FILTER_OF_ACTION.get(action)
        return needed is None or needed in self.sheet.filters

    def action_search(self) -> None:
        box = self.query_one("#search", Input)
        box.display = True
        box.value = self.searched_for
        self.set_focus(box)

    def on_input_changed(self, event: Input.Changed) -> None:
        words = event.value.strip()
        if event.input.display and words != self.searched_for:
            self.search(words)

    def action_leave_search(self) -> None:
        self.set_focus(self.grid)

    def on_input_submitted(self) -> None:
        self.action_leave_search()

    def on_input_blurred(self, event: Input.Blurred) -> None:
        if self.focused is self.grid:
            event.input.display = False

    def action_back(self) -> None:
        if self.focused is self.grid:
            super().action_back()
        else:
            self.set_focus(self.grid)
            self.search("")

    def action_turn_to(self, tab: int) -> None:
        if self.is_mounted:
            self.set_focus(self.grid)
        super().action_turn_to(tab)

    def action_edit_filters(self) -> None:
        self.app.push_screen(
            filter_form(self.filters, self.sheet.filters, self.change, lambda: self.status.teams)
        )

    def action_clear_filters(self) -> None:
        self.search("")
        cleared = [name for name in self.sheet.filters if name not in self.NEVER_CLEARED]
        self.change(**{name: FILTERS[name].default for name in cleared})

    def action_toggle_watched(self) -> None:
        self.change(watched=not self.filters.watched)

    def choices(self, name: str) -> Sequence[str]:
        return FILTERS[name].choices

    def action_cycle(self, name: str) -> None:
        choices = list(self.choices(name))
        current = getattr(self.filters, name)
        following = choices.index(current) + 1 if current in choices else 0
        self.change(**{name: choices[following % len(choices)]})

    def action_minutes(self, direction: int) -> None:
        now = self.filters.min_toi
        if direction > 0:
            minutes = min((step for step in _MINUTE_STEPS if step > now), default=now)
        else:
            minutes = max((step for step in _MINUTE_STEPS if step < now), default=now)
        self.change(min_toi=float(minutes))

    def _pick(self, title: str, options: dict[str, dict[str, Any]]) -> None:
        def chosen(label: str | None) -> None:
            if label is not None:
                self.change(**options[label])

        self.app.push_screen(Picker(title, list(options)), chosen)

    def action_pick_season(self) -> None:
        if not self.session.seasons:
            raise QueryError("There are no seasons yet. Press 7 to download or import one.")
        newest_first = self.session.seasons[::-1]
        seasons = sorted(newest_first, key=lambda one: (one.key.league != NHL, one.key.playoffs))
        self._pick("Season (pool several with f)", {str(one.key): one.key._asdict() for one in seasons})

    def action_pick_model(self) -> None:
        options = {}
        for name in metric_names():
            metric = get_metric(name)
            options[f"{name:<11}{metric.label:<7}{metric.description}"] = {"model": name}
        self._pick("Model", options)

    @awaits_a_query
    async def action_pick_team(self) -> None:
        teams = await self.session.ask(team_names, self.session.library, self.filters)
        options = {with_full_name(team): {"team": team} for team in teams}
        self._pick("Team", {"Any team": {"team": None}, **options})
