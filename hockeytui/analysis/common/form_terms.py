"""The columns of form."""

from hockeytui.core.glossary import Term

_LATEST = "over the ten games up to this one"

TERMS = {
    "form_xgf_pct": Term("xGF% L10", ".1f", f"Percent of expected goals that were the team's, {_LATEST}."),
    "usual_xgf_pct": Term(
        "Usual xGF%", ".1f", "Percent of expected goals that were the team's, in all the games."
    ),
    "form_minutes": Term("Min L10", ".1f", f"Minutes a game, {_LATEST}."),
    "usual_minutes": Term("Usual min", ".1f", "Minutes a game, in all the games."),
    "form_gsax": Term("GSAx L10", "+.1f", f"Goals saved above expected, {_LATEST}."),
    "usual_gsax": Term(
        "Usual GSAx", "+.1f", "Goals saved above expected in ten average games of the goalie's."
    ),
}
