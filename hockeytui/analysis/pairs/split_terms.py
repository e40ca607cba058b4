"""The columns of a pair's or a player's card and splits."""

from hockeytui.core.glossary import Term
from hockeytui.core.scales import RATE

TERMS = {
    "time_pct": Term("Time%", ".0f", "Percent of the pair's time together."),
    "opponent_id": Term("Id", "text", "The opposing skater's id in the source data."),
    "opponent_team": Term("Team", "text", "The opposing skater's team in those games."),
    "situation": Term(
        "On the ice", "text", "Both players, one without the other, or their team with neither."
    ),
    "match": Term("Player or pair", "text", "What fits the words typed, likeliest first."),
    "observed_lift": Term(
        "Raw lift",
        "+.2f",
        "The partner's net impact with this player minus without, in goals per 60 minutes. Not "
        "adjusted for their company.",
        RATE,
    ),
}
