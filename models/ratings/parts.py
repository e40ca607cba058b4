"""The parts of a player's game that are estimated and remembered, and what is usual for each."""

from typing import NamedTuple


class RatedPart(NamedTuple):
    """A league's own games move `spread` and `role`, and each season starts from where the last one ended."""

    spread: float  # the standard deviation of talent among forwards (or goalies) with the same role
    role: float  # what is expected of a player with twice the usual ice time, over one with the usual
    usage: str  # the column of `usage.COLUMNS` that measures that role
    defence: float = 1.0  # the spread among defencemen, as a multiple


PARTS = {
    # Regressions on who was on the ice, in goals per 60 at that strength. See `components`.
    "volume": RatedPart(0.18, 0.3, "attack_hours", defence=2 / 3),
    "pace": RatedPart(0.13, 0.2, "attack_hours", defence=2 / 3),
    "conversion": RatedPart(0.06, 0.1, "attack_hours", defence=2 / 3),
    "pp": RatedPart(0.3, 0.2, "pp_hours"),
    "pk": RatedPart(0.3, 0.0, "pk_hours"),
    # A player's own counts. See `individual`.
    "drawing": RatedPart(0.25, 0.0, "hours", defence=0.5),  # more minors drawn per 60
    "discipline": RatedPart(0.25, 0.3, "hours", defence=0.8),  # fewer minors taken per 60
    "shooting": RatedPart(0.12, 0.15, "attack_hours"),  # more goals, as a share of his expected goals
    "saving": RatedPart(0.04, 0.03, "starts"),  # fewer goals, as a share of the expected goals that he faces
}
