"""The columns of the standings and of a team's card."""

from hockeytui.core.glossary import Term
from hockeytui.core.scales import NET, RATE, SHARE, SIGNED

_ESTIMATED = "Counted from the penalties, so it can differ a little from the league's own."
_ADJUSTED = "with 5v5 attempts weighted so that neither the score nor home ice favours a team."

TERMS = {
    "standing": Term("#", "count", "Place by points, and then by the tie-breaks of that league and season."),
    "division": Term("Division", "text", "The team's division."),
    "conference": Term("Conference", "text", "The team's conference."),
    "division_standing": Term("Div #", "count", "Place in the division."),
    "conference_standing": Term(
        "Conf #", "count", "Place in the conference, with division winners first where they are seeded so."
    ),
    "wild_card_standing": Term(
        "WC #", "count", "Place among the teams that their division gives no playoff place."
    ),
    "holds_a_place": Term(
        "Playoffs", "flag", "Whether the team would be in the playoffs, if they began today."
    ),
    "standings_group": Term("Group", "text", "The division, conference or race for wild cards."),
    "group_standing": Term("#", "count", "Place in that group."),
    "wins": Term("W", "count", "Wins, also in overtime and shootouts."),
    "losses": Term("L", "count", "Losses that earned no point. In the playoffs, all losses."),
    "overtime_losses": Term("OTL", "count", "Losses in overtime or a shootout, which earn 1 point."),
    "ties": Term("T", "count", "Games that ended level, which earn 1 point."),
    "unknown_shootouts": Term(
        "SO?", "count", "Shootouts whose winner the source does not give. Each team gets 1 point."
    ),
    "points_pct": Term("P%", ".1f", "Percent of the possible points that the team earned."),
    "wins_without_shootout": Term("ROW", "count", "Wins in regulation or overtime."),
    "regulation_wins": Term("RW", "count", "Wins in regulation time."),
    "goals_scored": Term("Scored", "count", "The team's goals at all strengths, without shootouts."),
    "goals_allowed": Term("Allowed", "count", "The opponents' goals at all strengths, without shootouts."),
    "goal_difference": Term("Diff", "+.0f", "Goals scored minus allowed, without shootouts.", NET),
    "cf_pct_adj": Term("Adj CF%", ".1f", f"CF%, {_ADJUSTED}", SHARE),
    "xgf_pct_adj": Term("Adj xGF%", ".1f", f"xGF%, {_ADJUSTED}", SHARE),
    "shooting_pct": Term("Sh%", ".1f", "Percent of shots on goal that scored.", RATE),
    "pp_goals": Term("PP G", "count", "The team's power-play goals."),
    "pp_chances": Term("PPs", "count", f"The team's power plays. {_ESTIMATED}"),
    "pp_pct": Term("PP%", ".1f", f"Power-play goals per 100 power plays. {_ESTIMATED}", RATE),
    "pp_seconds": Term("PP TOI", "minutes", "Time on the power play: minutes on screen, seconds in exports."),
    "pp_goals_per60": Term("PP GF/60", ".2f", "Goals for per 60 minutes on the power play.", RATE),
    "pp_xg_per60": Term("PP xGF/60", ".2f", "Expected goals for per 60 minutes on the power play.", RATE),
    "pk_goals": Term("PK GA", "count", "The opponents' power-play goals."),
    "pk_chances": Term("PKs", "count", f"Times short-handed. {_ESTIMATED}"),
    "pk_pct": Term("PK%", ".1f", f"100 minus the opponents' goals per 100 power plays. {_ESTIMATED}", RATE),
    "pk_seconds": Term("PK TOI", "minutes", "Time short-handed: minutes on screen, seconds in exports."),
    "pk_goals_per60": Term("PK GA/60", ".2f", "Goals against per 60 minutes short-handed.", RATE),
    "pk_xg_per60": Term("PK xGA/60", ".2f", "Expected goals against per 60 minutes short-handed.", RATE),
    "rating": Term(
        "Team rating",
        "+.2f",
        "Goals a game by which the team should beat an average one on neutral ice, from the ratings of the "
        "skaters and goalies of its last ten games, and from its expected goals. Without line-ups, it "
        "comes from the team's own shots and goals.",
        SIGNED,
    ),
    "outcome": Term(
        "Result",
        "text",
        "W (a win), L (a loss), OTL (a loss that earns a point), T (a tie) or SO? (a shootout whose winner "
        "is unknown).",
    ),
    "own_score": Term("Score", "text", "The team's goals and its opponent's, and how any shootout went."),
    "minutes_per_game": Term("TOI/GP", ".1f", "Minutes on the ice a game, over games with ice time."),
    "goals_for_per60": Term("GF/60", ".2f", "Goals for, per 60 minutes on the ice.", RATE),
    "goals_against_per60": Term("GA/60", ".2f", "Goals against, per 60 minutes on the ice.", RATE),
    "xg_for_per60": Term("xGF/60", ".2f", "Expected goals for, per 60 minutes on the ice.", RATE),
    "xg_against_per60": Term("xGA/60", ".2f", "Expected goals against, per 60 minutes on the ice.", RATE),
    "attempts_for_per60": Term("CF/60", ".1f", "Shot attempts for, per 60 minutes on the ice.", RATE),
    "attempts_against_per60": Term("CA/60", ".1f", "Shot attempts against, per 60 minutes on the ice.", RATE),
    "special_unit": Term("Unit", "text", "The first or second power-play (PP) or penalty-kill (PK) unit."),
    "special_time_pct": Term(
        "Use%",
        ".0f",
        "Percent of the team's time at that strength with at most one of these skaters off the ice.",
    ),
}
