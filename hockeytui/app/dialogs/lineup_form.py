"""The form for a line-up's options."""

from dataclasses import replace

from hockeytui.analysis.lineups.named_request import named_request
from hockeytui.analysis.lineups.squad import LineupRequest
from hockeytui.analysis.teams.pair_matrix import chosen_team
from hockeytui.app.dialogs.form import Field, Form, Handler
from hockeytui.core.errors import QueryError
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library


def lineup_form(request: LineupRequest, names: dict[str, str], submit: Handler) -> Form:
    """`names` has the request's targets, injured and pins as they are typed."""
    forwards, defence = (
        ",".join(f"{share:g}" for share in shares)
        for shares in (request.forward_shares, request.defence_shares)
    )
    sides = "keep" if request.sides else "ignore"
    fields = [
        Field("targets", "Add", names["targets"], hint="Trade targets, with commas between them."),
        Field("injured", "Injured", names["injured"], hint="Names, with commas between them."),
        Field("pins", "Pins", names["pins"], hint="NAME + NAME keeps two together; commas separate pins."),
        Field("forwards", "Lines %", forwards, hint="Each forward line's share of the ice."),
        Field("defence", "Pairs %", defence, hint="Each defence pair's share of the ice."),
        Field("sides", "Sides", sides, ("ignore", "keep"), "Wings, and left with right shots."),
    ]
    return Form("Line-up", fields, submit)


def request_of(library: Library, filters: Filters, values: dict[str, str]) -> LineupRequest:
    """What the filled form asks for."""
    pins, injured, targets = (
        [part for part in values[name].split(",") if part.strip()] for name in ("pins", "injured", "targets")
    )
    request = named_request(library.view(filters), chosen_team(library, filters), pins, injured, targets)
    try:
        forwards, defence = (tuple(map(float, values[name].split(","))) for name in ("forwards", "defence"))
    except ValueError:
        raise QueryError("Shares are numbers with commas between them.") from None
    return replace(request, forward_shares=forwards, defence_shares=defence, sides=values["sides"] == "keep")
