"""The columns of what happened while players were on the ice."""

from hockeytui.core.glossary import Term
from hockeytui.core.scales import NET, NET_RATE, RATE, RELATIVE_RATE, SHARE
from models.season.saves import DANGERS, HIGH_DANGER

_HIGH_DANGER = f"unblocked attempts worth at least {DANGERS[HIGH_DANGER].least_xg:g} expected goals"

TERMS = {
    "direct_impact": Term(
        "Direct",
        "+.1f",
        "The impact of a player's own actions (for a pair, of both players' while together), in goals. "
        "For WAR and plus-minus, that metric's score.",
    ),
    "direct_impact_per60": Term(
        "Dir/60", "+.2f", "Direct impact per 60 minutes, over games with ice time.", RATE
    ),
    "impact_for": Term(
        "For",
        "+.1f",
        "The impact of the team's actions while on the ice, in goals. "
        "An action's impact is how much it changed the goals to be expected next.",
    ),
    "impact_against": Term(
        "Against", "+.1f", "The impact of the opponents' actions while on the ice, from their side, in goals."
    ),
    "impact_net": Term("Net", "+.1f", "Impact for minus against, in goals.", NET),
    "impact_total": Term(
        "Total",
        "+.1f",
        "Impact for plus against, in goals: the pairs paper's figure. It mostly measures ice time.",
    ),
    "impact_for_per60": Term("For/60", ".2f", "Impact for, in goals per 60 minutes.", RATE),
    "impact_against_per60": Term("Ag/60", ".2f", "Impact against, in goals per 60 minutes.", RATE),
    "impact_net_per60": Term("Net/60", "+.2f", "Net impact, in goals per 60 minutes.", NET_RATE),
    "impact_total_per60": Term("Tot/60", ".2f", "Total impact, in goals per 60 minutes.", RATE),
    "goals_for": Term("GF", "count", "Goals for while on the ice."),
    "goals_against": Term("GA", "count", "Goals against while on the ice."),
    "shots_for": Term("SF", "count", "Shots on goal for while on the ice."),
    "shots_against": Term("SA", "count", "Shots on goal against while on the ice."),
    "attempts_for": Term("CF", "count", "Shot attempts for while on the ice."),
    "attempts_against": Term("CA", "count", "Shot attempts against while on the ice."),
    "xg_for": Term("xGF", ".1f", "Expected goals for while on the ice."),
    "xg_against": Term("xGA", ".1f", "Expected goals against while on the ice."),
    "high_danger_for": Term("HDF", "count", f"High-danger chances for: {_HIGH_DANGER}."),
    "high_danger_against": Term("HDA", "count", f"High-danger chances against: {_HIGH_DANGER}."),
    "high_danger_pct": Term("HDF%", ".1f", "Percent of high-danger chances that were the team's.", SHARE),
    "goal_difference_per60": Term("GD/60", "+.2f", "Goals for minus against, per 60 minutes.", NET_RATE),
    "cf_pct": Term("CF%", ".1f", "Percent of shot attempts that were the team's (Corsi).", SHARE),
    "xgf_pct": Term("xGF%", ".1f", "Percent of expected goals that were the team's.", SHARE),
    "gf_pct": Term("GF%", ".1f", "Percent of goals that were the team's.", SHARE),
    "pdo": Term(
        "PDO", ".1f", "On-ice shooting percentage plus save percentage. Far from 100 is mostly luck.", RATE
    ),
    "cf_pct_rel": Term(
        "CF% rel", "+.1f", "CF% minus the team's in the rest of the same games, in points.", RELATIVE_RATE
    ),
    "xgf_pct_rel": Term(
        "xGF% rel", "+.1f", "xGF% minus the team's in the rest of the same games, in points.", RELATIVE_RATE
    ),
    "gf_pct_rel": Term(
        "GF% rel", "+.1f", "GF% minus the team's in the rest of the same games, in points.", RELATIVE_RATE
    ),
    "pdo_rel": Term(
        "PDO rel", "+.1f", "PDO minus the team's in the rest of the same games, in points.", RATE
    ),
    "offensive_starts": Term("OZ FO", "count", "Offensive-zone faceoffs while on the ice."),
    "defensive_starts": Term("DZ FO", "count", "Defensive-zone faceoffs while on the ice."),
    "offensive_start_pct": Term(
        "OZS%", ".0f", "Percent of end-zone faceoffs on the ice that were in the offensive zone.", RATE
    ),
    "figure": Term(
        "Figure",
        "text",
        "net (on the ice, for minus against), direct (own actions), score (of WAR or plus-minus) or total"
        " (ice time; for impact, for plus against).",
    ),
}
