"""A team's line-up, with keys for injuries and pins."""

from dataclasses import replace
from typing import Any, ClassVar

from textual.binding import BindingType

from hockeytui.analysis.lines.roster import ADDED
from hockeytui.analysis.lineups.request import LineupRequest, named_request, toggled
from hockeytui.analysis.teams.pair_matrix import chosen_team
from hockeytui.app.dialogs.form import Field, Form, Handler, listed_in
from hockeytui.app.explorer import Explorer
from hockeytui.app.guarded_app import awaits_a_query
from hockeytui.app.navigation import key
from hockeytui.app.screens.team_screen import OneTeamScreen
from hockeytui.core.errors import QueryError
from hockeytui.core.filters import SEASON_FILTERS, Filters
from hockeytui.core.library import Library
from hockeytui.questions.lineup_question import LineupQuestion

_SHARES_HINT = "Each one's share of the ice, with commas. Empty keeps the shares that they have."
_SIDES_HINT = "The side that each really plays, or else listed wings, and left with right shots."


def lineup_form(request: LineupRequest, names: dict[str, str], submit: Handler) -> Form:
    """`names` has the request's targets, injured and pins as they are typed."""
    fields = [
        Field(
            "targets", "Add", names["targets"], hint="Returns and trade targets, with commas between them."
        ),
        Field("injured", "Injured", names["injured"], hint="Names, with commas between them."),
        Field("pins", "Pins", names["pins"], hint="NAME + NAME keeps two together; commas separate pins."),
        Field("forwards", "Lines %", _typed(request.forward_shares), hint=_SHARES_HINT),
        Field("defence", "Pairs %", _typed(request.defence_shares), hint=_SHARES_HINT),
        Field("sides", "Sides", "listed" if request.sides else "played", ("played", "listed"), _SIDES_HINT),
    ]
    return Form("Line-up", fields, submit)


def request_of(library: Library, filters: Filters, values: dict[str, str]) -> LineupRequest:
    """What the filled form asks for."""
    pins, injured, targets = (listed_in(values[name]) for name in ("pins", "injured", "targets"))
    return replace(
        named_request(library.view(filters), chosen_team(library, filters), pins, injured, targets),
        forward_shares=_shares(values["forwards"]),
        defence_shares=_shares(values["defence"]),
        sides=values["sides"] == "listed",
    )


def _typed(shares: tuple[float, ...]) -> str:
    return ",".join(f"{share:g}" for share in shares)


def _shares(text: str) -> tuple[float, ...]:
    try:
        return tuple(map(float, listed_in(text)))
    except ValueError:
        raise QueryError("Shares are numbers with commas between them.") from None


class LineupScreen(OneTeamScreen):
    ROW_ACTIONS = (*Explorer.ROW_ACTIONS, "toggle_injured", "toggle_pin")
    BINDINGS: ClassVar[list[BindingType]] = [
        key("t", "pick_team", "Choose the team", "team"),
        key("o", "options", "Line-up options: pins, injuries, trade targets, shares and sides", "options"),
        key("i", "toggle_injured", "Mark this player injured, or fit again", "injured"),
        key("P", "toggle_pin", "Pin this player to another, or undo the pin", "pin"),
    ]

    about: LineupRequest
    _half_pin: str | None = None

    def change(self, **changes: Any) -> None:
        if changes.keys() & {"team", *SEASON_FILTERS}:
            self.about = LineupRequest("")
            self._half_pin = None
        super().change(**changes)

    def _player(self) -> str:
        player, *others = self.subject().ids
        if others:
            raise QueryError("Move the cursor (l) onto a player's name first.")
        return player

    def _pins_without(self, player: str) -> tuple[tuple[str, ...], ...]:
        return tuple(pin for pin in self.about.pins if player not in pin)

    @awaits_a_query
    async def action_options(self) -> None:
        asked: LineupQuestion = self.asked()

        def checked(values: dict[str, str]) -> LineupRequest:
            request = request_of(asked.library, asked.filters, values)
            # An impossible request stays in the form.
            LineupQuestion.lineup.rows(LineupQuestion(asked.library, asked.filters, request))
            return replace(request, team="")

        async def submit(values: dict[str, str]) -> None:
            self.ask_about(await self.session.ask(checked, values))

        self.app.push_screen(lineup_form(self.about, await self.session.ask(asked.in_words), submit))

    @awaits_a_query
    async def action_toggle_injured(self) -> None:
        """Whoever is playing goes out, and whoever is out comes in."""
        player = self._player()
        roster = await self.session.ask(LineupQuestion.roster.rows, self.asked())
        state = roster.set_index("player_id")["availability"].get(player, ADDED)
        injured, targets = toggled(player, state, self.about.injured, self.about.targets)
        self.ask_about(replace(self.about, injured=injured, targets=targets, pins=self._pins_without(player)))

    def action_toggle_pin(self) -> None:
        player = self._player()
        first = self._half_pin
        self._half_pin = None
        if first is not None and first != player:
            self.ask_about(replace(self.about, pins=(*self.about.pins, (first, player))))
        elif self._pins_without(player) != self.about.pins:
            self.ask_about(replace(self.about, pins=self._pins_without(player)))
        else:
            self._half_pin = player
            self.app.tell("Press P on a second player, to pin the two together.")
