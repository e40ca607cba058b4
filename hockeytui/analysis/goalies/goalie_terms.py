"""The columns of a goalie's card."""

from hockeytui.core.glossary import Term

TERMS = {
    "team_outcome": Term(
        "Outcome", "text", "Whether the team won (W) or lost (L), with OT or SO after overtime or a shootout."
    ),
    "started": Term("Started", "flag", "Whether this goalie started the game."),
    "running_gsax": Term("GSAx so far", "+.1f", "Goals saved above expected in this game and those before."),
    "attempt_kind": Term(
        "Faced",
        "text",
        "The kind of attempt. By danger, low is under 0.08 expected goals, and high is 0.20 or more.",
    ),
    "league_save_pct": Term("League Sv%", "thousandths", "The save percentage of all goalies on such shots."),
}
