"""The line-up builder's sheets on the Team screen, and what the user has asked of it."""

from dataclasses import replace

import pandas as pd
from rich.console import Group, RenderableType
from rich.text import Text

from hockeytui.analysis.lineups.builder import HEADINGS, LineupAdvice, build_lineup, by_position
from hockeytui.analysis.lineups.squad import LineupRequest, team_roster
from hockeytui.analysis.teams.pair_matrix import chosen_team
from hockeytui.app.dialogs.form import Form
from hockeytui.app.dialogs.lineup_form import lineup_form, request_of
from hockeytui.app.links import Link, link_of, player_link
from hockeytui.app.sheet import Sheet, renamed
from hockeytui.app.tabbed_screen import TabbedScreen
from hockeytui.core.errors import QueryError
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.marks import heading
from hockeytui.core.subjects import Subject
from hockeytui.core.text import printable

_PLAYERS = ("player1", "player2", "player3")


def _line_link(row: pd.Series, column: str) -> Link | None:
    """A name opens its player, and any other cell the whole line."""
    return player_link(row[f"{column}_id"]) if column in _PLAYERS and row[column] else link_of(row)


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
            (
                "slot",
                "lineup",
                *_PLAYERS,
                "neutral_net_per60",
                "together_seconds",
                "ice_share_pct",
                "neutral_low",
                "neutral_high",
            ),
            ("season", "team"),
            link=_line_link,
            card=self._card,
            terms=renamed(HEADINGS),
            exported=self._with_assumptions,
            needs=("ratings",),
            needs_ice_time=True,
            note="On a name: i injures, P pins. o adds trade targets, shares and sides.",
        )
        roster = replace(
            lines,
            title="Roster",
            name="roster",
            load=self._roster,
            columns=("label", "position", "shoots", "games", "rating_net", "availability"),
            link=lambda row, _: link_of(row),
            card=lambda library, filters: heading(chosen_team(library, filters)),
            exported=None,
            note="The skaters dressed in the last ten games. i injures, P pins.",
        )
        return [lines, roster]

    def _lineup(
        self, library: Library, filters: Filters, request: LineupRequest | None = None
    ) -> LineupAdvice:
        asked = replace(request or self.request, team=chosen_team(library, filters))
        return library.cached(filters, ("lineup", asked), lambda: build_lineup(library, filters, asked))

    def _lines(self, library: Library, filters: Filters) -> pd.DataFrame:
        table = by_position(self._lineup(library, filters).table)
        players = library.view(filters).players
        short = players.set_index("player_id")["short"]
        return table.assign(**{name: table[f"{name}_id"].map(short).fillna("") for name in _PLAYERS})

    def _with_assumptions(self, library: Library, filters: Filters) -> pd.DataFrame:
        return self._lineup(library, filters).table.assign(strength="5v5", **self._in_words(library, filters))

    def _card(self, library: Library, filters: Filters) -> RenderableType:
        lineup = self._lineup(library, filters)
        asked = self._in_words(library, filters)
        details = [f"{name} {asked[name]}" for name in ("pins", "injured", "targets") if asked[name]]
        lines = (Text(printable(line)) for line in (lineup.verdict, " ".join(lineup.remarks)) if line)
        return Group(heading(f"{lineup.team}: the best line-up, then the one in use", *details), *lines)

    def _roster(self, library: Library, filters: Filters) -> pd.DataFrame:
        roster = team_roster(library.view(filters), chosen_team(library, filters))
        request = self.request
        states = {player: f"pin {number}" for number, pin in enumerate(request.pins, 1) for player in pin}
        states |= dict.fromkeys(roster["player_id"][roster["departed"]], "departed")
        states |= dict.fromkeys(request.injured, "injured")
        return roster.assign(availability=[states.get(player, "available") for player in roster["player_id"]])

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

    def toggle_injured(self, subject: Subject) -> None:
        player = _one_player(subject)
        injured = tuple(sorted({*self.request.injured} ^ {player}))
        self._ask_for(replace(self.request, injured=injured, pins=self._pins_without(player)))

    def toggle_pin(self, subject: Subject) -> None:
        player = _one_player(subject)
        first = self._half_pin
        self._half_pin = None
        if first is not None and first != player:
            self._ask_for(replace(self.request, pins=(*self.request.pins, (first, player))))
        elif self._pins_without(player) != self.request.pins:
            self._ask_for(replace(self.request, pins=self._pins_without(player)))
        else:
            self._half_pin = player
            self._screen.app.tell("Press P on the player to pin him to.")

    def _pins_without(self, player: str) -> tuple[tuple[str, ...], ...]:
        return tuple(pin for pin in self.request.pins if player not in pin)


def _one_player(subject: Subject) -> str:
    if len(subject.ids) != 1:
        raise QueryError("Move the cursor (l) onto a player's name first.")
    return subject.ids[0]
