"""The line-up builder's sheets on the Team screen, and what the user has asked of it."""

from dataclasses import replace

import pandas as pd
from rich.console import Group, RenderableType
from rich.text import Text

from hockeytui.analysis.lineups.builder import LineupAdvice, build_lineup
from hockeytui.analysis.lineups.line_tables import by_position
from hockeytui.analysis.lineups.lineup_brief import HEADINGS, findings, lineup_brief
from hockeytui.analysis.lineups.request import LineupRequest, toggled
from hockeytui.analysis.lineups.roster import ADDED, INJURED, team_roster, with_states
from hockeytui.analysis.teams.pair_matrix import chosen_team
from hockeytui.app.dialogs.form import Form
from hockeytui.app.dialogs.lineup_form import lineup_form, request_of
from hockeytui.app.sheet import Sheet, renamed
from hockeytui.app.tabbed_screen import TabbedScreen
from hockeytui.core.brief import Brief
from hockeytui.core.errors import QueryError
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.marks import heading
from hockeytui.core.subjects import Subject
from hockeytui.core.text import printable

_PLAYERS = ("player1", "player2", "player3")
_LINE_COLUMNS = (
    "slot", "lineup", *_PLAYERS, "neutral_net_per60", "ice_share_pct", "recent_seconds", "together_seconds",
    "neutral_low", "neutral_high",
)  # fmt: skip
ROSTER_COLUMNS = ("label", "position", "shoots", "games", "games_missed", "rating_net", "availability")


class LineupBuilder:
    def __init__(self, screen: TabbedScreen) -> None:
        self._screen = screen
        self.clear()

    def clear(self) -> None:
        self.request = LineupRequest("")
        self._half_pin: str | None = None

    def sheets(self) -> list[Sheet]:
        lines = Sheet(
            "Line-up",
            "lineup",
            self._lines,
            _LINE_COLUMNS,
            ("season", "team"),
            card=self._card,
            terms=renamed(HEADINGS),
            exported=self._with_assumptions,
            needs=("ratings",),
            needs_ice_time=True,
            note="On a name: i injures, P pins. o adds returns, trade targets, shares and sides.",
        )
        advice = replace(
            lines,
            title="Advice",
            name="lineup-changes",
            columns=(),
            card=None,
            figure=lambda library, filters, _: self.brief(library, filters),
            exported=lambda library, filters: self._lineup(library, filters).changes,
            note="The few changes to the lines that would help most. o sets injuries and returns.",
        )
        roster = replace(
            lines,
            title="Roster",
            name="roster",
            load=self._roster,
            columns=ROSTER_COLUMNS,
            card=lambda library, filters: heading(chosen_team(library, filters)),
            terms=renamed({"games": "Of last 10"}),
            exported=None,
            note="The season's skaters. i injures one, or brings an absent one back; P pins.",
        )
        return [advice, lines, roster]

    def brief(self, library: Library, filters: Filters) -> Brief:
        return lineup_brief(library.view(filters), self._lineup(library, filters))

    def _lineup(
        self, library: Library, filters: Filters, request: LineupRequest | None = None
    ) -> LineupAdvice:
        asked = replace(request or self.request, team=chosen_team(library, filters))
        return library.cached(filters, ("lineup", asked), lambda: build_lineup(library.view(filters), asked))

    def _lines(self, library: Library, filters: Filters) -> pd.DataFrame:
        return by_position(library.view(filters), self._lineup(library, filters).table)

    def _with_assumptions(self, library: Library, filters: Filters) -> pd.DataFrame:
        return self._lineup(library, filters).table.assign(strength="5v5", **self._in_words(library, filters))

    def _card(self, library: Library, filters: Filters) -> RenderableType:
        lineup = self._lineup(library, filters)
        asked = self._in_words(library, filters)
        details = [f"{name} {asked[name]}" for name in ("pins", "injured", "targets") if asked[name]]
        lines = (Text(printable(sentence)) for sentence in findings(lineup))
        return Group(heading(f"{lineup.team}: the best line-up, then the one in use", *details), *lines)

    def _roster(self, library: Library, filters: Filters) -> pd.DataFrame:
        roster = team_roster(library.view(filters), chosen_team(library, filters))
        request = self.request
        states = dict.fromkeys(request.targets, ADDED)
        for number, pin in enumerate(request.pins, 1):
            states |= dict.fromkeys(pin, f"pin {number}")
        states |= dict.fromkeys(request.injured, INJURED)
        return with_states(roster, states)

    def _in_words(self, library: Library, filters: Filters) -> dict[str, str]:
        request = self.request
        labels = library.view(filters).players.set_index("player_id")["label"]

        def names(ids: tuple[str, ...], between: str = ", ") -> str:
            return between.join(labels.get(player, player) for player in ids)

        pins = ", ".join(names(pin, " + ") for pin in request.pins)
        return {"pins": pins, "injured": names(request.injured), "targets": names(request.targets)}

    async def form(self) -> Form:
        session = self._screen.session
        filters = self._screen.filters
        words = await session.ask(self._in_words, session.library, filters)

        def checked(values: dict[str, str]) -> LineupRequest:
            asked = request_of(session.library, filters, values)
            self._lineup(session.library, filters, asked)  # an impossible request stays in the form
            return asked

        async def submit(values: dict[str, str]) -> None:
            self._ask_for(await session.ask(checked, values))

        return lineup_form(self.request, words, submit)

    def _ask_for(self, request: LineupRequest) -> None:
        self.request = request
        self._screen.reload()

    async def toggle_injured(self, subject: Subject) -> None:
        """Whoever is playing goes out, and whoever is out comes in."""
        player = one_player(subject)
        session = self._screen.session
        roster = await session.ask(self._roster, session.library, self._screen.filters)
        state = roster.set_index("player_id")["availability"].get(player, ADDED)
        injured, targets = toggled(player, state, self.request.injured, self.request.targets)
        self._ask_for(
            replace(self.request, injured=injured, targets=targets, pins=self._pins_without(player))
        )

    def toggle_pin(self, subject: Subject) -> None:
        player = one_player(subject)
        first = self._half_pin
        self._half_pin = None
        if first is not None and first != player:
            self._ask_for(replace(self.request, pins=(*self.request.pins, (first, player))))
        elif self._pins_without(player) != self.request.pins:
            self._ask_for(replace(self.request, pins=self._pins_without(player)))
        else:
            self._half_pin = player
            self._screen.app.tell("Press P on a second player, to pin the two together.")

    def _pins_without(self, player: str) -> tuple[tuple[str, ...], ...]:
        return tuple(pin for pin in self.request.pins if player not in pin)


def one_player(subject: Subject) -> str:
    if len(subject.ids) != 1:
        raise QueryError("Move the cursor (l) onto a player's name first.")
    return subject.ids[0]
