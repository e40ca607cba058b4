"""The columns of single plays, and of totals by game and zone."""

from hockeytui.core.glossary import Term

TERMS = {
    "running_net": Term("So far", "+.1f", "Net impact up to and including this game, in goals."),
    "defensive_zone": Term("Def zone", "+.2f", "Direct impact of these actions in his own end, in goals."),
    "neutral_zone": Term(
        "Neutral", "+.2f", "Direct impact of these actions between the blue lines, in goals."
    ),
    "offensive_zone": Term(
        "Off zone", "+.2f", "Direct impact of these actions in the attacking end, in goals."
    ),
    "period": Term("Per", ".0f", "The period."),
    "clock": Term("Time", "text", "Time elapsed in the period."),
    "play": Term("Play", "text", "What was recorded."),
    "other": Term(
        "Other", "text", "The blocker, the faceoff's loser, the player hit, or who drew the penalty."
    ),
    "zone": Term("Zone", "text", "Where it happened, for the acting team."),
    "manpower": Term("Str", "text", "Manpower for the acting team."),
    "lead": Term("Lead", "+.0f", "Goals ahead before the play."),
    "impact": Term(
        "Impact", "+.3f", "The impact of the row's play, or passes, for the acting team, in goals."
    ),
    "net_impact": Term(
        "Net",
        "+.3f",
        "The play's impact for the team being looked at (for a whole game, the home team), in goals.",
    ),
    "xg": Term("xG", ".3f", "The chance that such an unblocked attempt scores."),
}
