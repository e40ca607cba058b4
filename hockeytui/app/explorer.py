"""A page with the keys that filter, export, copy, watch and compare."""

from collections.abc import Sequence
from typing import Any, ClassVar

from textual.binding import Binding, BindingType
from textual.widgets import Input

from hockeytui.analysis.teams.pair_matrix import team_names
from hockeytui.app.clipboard import copy_text
from hockeytui.app.dialogs.export import export_form
from hockeytui.app.dialogs.filters import filter_form
from hockeytui.app.dialogs.picker import Picker
from hockeytui.app.navigation import Link, key
from hockeytui.app.page import Page
from hockeytui.app.sheet import subject_of
from hockeytui.core.errors import QueryError
from hockeytui.core.filters import FILTERS, Filters
from hockeytui.core.subjects import Subject
from hockeytui.engine.jobs import FitJob
from models.metrics import get_metric, metric_names
from store.db.catalogue import SeasonEntry
from store.labels import NHL

_MINUTE_STEPS = (0, 10, 25, 50, 100, 200, 300, 500, 750, 1000)
# An action is on offer where the sheet has the filter that it changes.
_FILTER_OF_ACTION = {
    "search": "search",
    "pick_team": "team",
    "minutes": "min_toi",
    "toggle_watched": "watched",
}


class Explorer(Page):
    NEVER_CLEARED: ClassVar[tuple[str, ...]] = ("season", "model", "strength", "basis", "salaries")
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
        key("w", "watch", "Add to the watch list, or take off it"),
        key("W", "toggle_watched", "Show only the watch list, or everyone"),
        key("c", "compare", "Mark for comparison; on a second row, compare the two"),
        key("r", "fit_missing", "Fit what this view lacks, or shows out of date"),
        key("y", "copy", "Copy this row"),
        key("e", "export", "Export this view, filters and all", "export"),
    ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        needed = parameters[0] if action == "cycle" else _FILTER_OF_ACTION.get(action)
        return needed is None or needed in self.sheet.filters

    def action_search(self) -> None:
        box = self.query_one("#search", Input)
        box.display, box.value = True, self.filters.search or ""
        self.set_focus(box)

    def on_input_changed(self, event: Input.Changed) -> None:
        if event.input.display and (event.value.strip() or None) != self.filters.search:
            self.change(search=event.value.strip() or None)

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
            self.change(search=None)

    def action_turn_to(self, tab: int) -> None:
        self.set_focus(self.grid)
        super().action_turn_to(tab)

    def action_edit_filters(self) -> None:
        self.app.push_screen(filter_form(self.filters, self.sheet.filters, self.change))

    def action_clear_filters(self) -> None:
        self.change(
            **{
                name: getattr(Filters(), name)
                for name in self.sheet.filters
                if name not in self.NEVER_CLEARED
            }
        )

    def choices(self, name: str) -> Sequence[str]:
        return FILTERS[name].choices

    def action_cycle(self, name: str) -> None:
        choices, current = list(self.choices(name)), getattr(self.filters, name)
        following = choices.index(current) + 1 if current in choices else 0
        self.change(**{name: choices[following % len(choices)]})

    def action_minutes(self, direction: int) -> None:
        now = self.filters.min_toi
        beyond = [step for step in _MINUTE_STEPS[::direction] if direction * (step - now) > 0]
        self.change(min_toi=float(beyond[0] if beyond else now))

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
        metrics = {name: get_metric(name) for name in metric_names()}
        self._pick(
            "Model",
            {f"{name:<11}{one.label:<7}{one.description}": {"model": name} for name, one in metrics.items()},
        )

    async def action_pick_team(self) -> None:
        teams = await self.session.ask(team_names, self.session.library, self.filters)
        self._pick("Team", {"Any team": {"team": None}} | {team: {"team": team} for team in teams})

    def subject(self) -> Subject:
        """Whom `w` and `c` are about."""
        if subject := subject_of(self.grid.current):
            return subject
        raise QueryError("Put the cursor on a player or a pair first.")

    async def action_watch(self) -> None:
        subject, memory = self.subject(), self.session.memory
        if not self.standing.entries:
            return
        item, watched = (
            [self.standing.entries[-1].key.league, *sorted(subject.ids)],
            memory.get("watched", []),
        )
        memory.keep(
            "watched", [one for one in watched if one != item] if item in watched else [*watched, item]
        )
        await memory.save()
        self.app.tell("Taken off the watch list." if item in watched else "Watching. W shows the list.")
        self.session.changed.publish(None)

    def action_toggle_watched(self) -> None:
        self.change(watched=not self.filters.watched)

    def action_compare(self) -> None:
        subject, marked = self.subject(), self.session.marked
        if len(subject.ids) > 2:
            raise QueryError("Players and pairs can be compared. Choose one of those.")
        if marked and marked != subject and len(marked.ids) == len(subject.ids):
            self.session.marked = None
            self.app.open_link(Link("compare", (marked, subject)))
        else:
            self.session.marked = subject
            self.app.tell(
                f"Marked. Press c on another {'pair' if len(subject.ids) > 1 else 'player'} to compare."
            )

    def playable_seasons(self) -> list[SeasonEntry]:
        if entries := [entry for entry in self.standing.entries if entry.games_with_plays]:
            return entries
        raise QueryError("There are no games to fit. Press 7 to download or import some.")

    def fit(self, steps: list[str], changes: dict[str, str] | None = None, force: bool = False) -> None:
        self.session.work.start(
            *(FitJob(one.id, tuple(steps), changes or {}, force) for one in self.playable_seasons())
        )
        self.reload()

    def action_fit_missing(self) -> None:
        if self.app.demo_is_unfinished:
            self.app.finish_demo()
        elif steps := self.standing.missing + self.standing.stale:
            self.fit(steps)
        else:
            self.app.tell("Everything in this view is up to date. Screen 4 can fit it again.")

    async def action_copy(self) -> None:
        if self.grid.current is not None:
            headings = [about.heading for about in self.grid.columns.values()]
            rows = headings, self.grid.cells(self.grid.row)
            text = "\n".join("\t".join(row) for row in rows)
            self.app.tell(await copy_text(self.app, text, "this row and its headings"))

    def action_export(self) -> None:
        if self.grid.current is None:
            raise QueryError("This view is empty, so there is nothing to export.")
        self.app.push_screen(export_form(self))
