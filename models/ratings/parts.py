"""The parts of a player's game that are estimated and remembered, and what is usual for each."""

from typing import NamedTuple


class RatedPart(NamedTuple):
    """A league's own games move `spread` and `role`, and each season starts from where the last one ended."""

    spread: float  # the standard deviation of talent among forwards (or goalies) with the same role
    role: float  # what is expected of a player with twice the usual ice time, over one with the usual
    usage: str  # the column of `usage.COLUMNS` that measures that role
    exposure: str  # the column of `player_games` that it is a rate of
    defence: float = 1.0  # the spread among defencemen, as a multiple
    beyond_role: bool = False  # its effect leaves out his role's share, which the on-ice parts have counted


PARTS = {
    # Regressions on who was on the ice, in goals per 60 at that strength. See `components`.
    "volume": RatedPart(0.18, 0.3, "attack_hours", "even_hours", defence=2 / 3),
    "pace": RatedPart(0.13, 0.2, "attack_hours", "even_hours", defence=2 / 3),
    "conversion": RatedPart(0.06, 0.1, "attack_hours", "even_hours", defence=2 / 3),
    "pp": RatedPart(0.3, 0.2, "pp_hours", "pp_hours"),
    "pk": RatedPart(0.3, 0.0, "pk_hours", "pk_hours"),
    # A player's own counts. See `individual`.
    "drawing": RatedPart(0.25, 0.0, "hours", "hours", defence=0.5),  # more minors drawn per 60
    "discipline": RatedPart(0.25, 0.3, "hours", "hours", defence=0.8),  # fewer minors taken per 60
    "shooting": RatedPart(0.12, 0.15, "attack_hours", "xg"),  # more goals, as a share of his expected goals
    "saving": RatedPart(0.045, 0.03, "starts", "xg_faced"),  # fewer goals, as a share of those expected
    # More primary assists, expected goals of his own, and blocked shots, per 60.
    "playmaking": RatedPart(0.16, 0.8, "attack_hours", "attack_hours", defence=0.5, beyond_role=True),
    "chances": RatedPart(0.12, 0.25, "attack_hours", "even_hours", defence=1 / 3, beyond_role=True),
    "blocking": RatedPart(0.65, 0.2, "pk_hours", "even_hours", defence=1.5, beyond_role=True),
    # More goals and assists per 60, at all strengths. Only the projections use them.
    "scoring": RatedPart(0.17, 0.8, "attack_hours", "hours", defence=0.4),
    "assisting": RatedPart(0.24, 1.3, "attack_hours", "hours", defence=0.75),
}
