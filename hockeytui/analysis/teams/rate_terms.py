"""Rates for and against, by which special teams and whole teams are judged."""

from hockeytui.core.glossary import Term
from hockeytui.core.scales import RATE

TERMS = {
    "goals_for_per60": Term("GF/60", ".2f", "Goals for, per 60 minutes on the ice.", RATE),
    "goals_against_per60": Term("GA/60", ".2f", "Goals against, per 60 minutes on the ice.", RATE),
    "xg_for_per60": Term("xGF/60", ".2f", "Expected goals for, per 60 minutes on the ice.", RATE),
    "xg_against_per60": Term("xGA/60", ".2f", "Expected goals against, per 60 minutes on the ice.", RATE),
    "attempts_for_per60": Term("CF/60", ".1f", "Shot attempts for, per 60 minutes on the ice.", RATE),
    "attempts_against_per60": Term("CA/60", ".1f", "Shot attempts against, per 60 minutes on the ice.", RATE),
    "special_unit": Term("Unit", "text", "The first or second power-play (PP) or penalty-kill (PK) unit."),
    "special_time_pct": Term(
        "Use%", ".0f", "Percent of the team's time at that strength that exactly these skaters played."
    ),
}
