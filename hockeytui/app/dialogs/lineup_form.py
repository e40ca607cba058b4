"""The form for a line-up's options."""

from dataclasses import replace

from hockeytui.analysis.lineups.request import LineupRequest, named_request
from hockeytui.analysis.teams.pair_matrix import chosen_team
from hockeytui.app.dialogs.form import Field, Form, Handler
from hockeytui.core.errors import QueryError
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library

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


def listed_in(text: str) -> list[str]:
    return [part.strip() for part in text.split(",") if part.strip()]


def _typed(shares: tuple[float, ...]) -> str:
    return ",".join(f"{share:g}" for share in shares)


def _shares(text: str) -> tuple[float, ...]:
    try:
        return tuple(map(float, listed_in(text)))
    except ValueError:
        raise QueryError("Shares are numbers with commas between them.") from None
