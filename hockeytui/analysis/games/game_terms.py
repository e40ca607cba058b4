"""The columns of a game's review and of its plays."""

from typing import Any

from hockeytui.analysis.games.one_game import period_name
from hockeytui.core.glossary import Term, is_missing


class _Period(Term):
    def show(self, value: Any) -> str:
        return super().show(value) if is_missing(value) or isinstance(value, str) else period_name(int(value))


TERMS = {
    "xg_at_goalie": Term("xG", ".2f", "Expected goals, without shots at an empty net."),
    "xg_empty_net": Term("EN xG", ".2f", "Expected goals of shots at an empty net."),
    "game_part": Term(
        "When", "text", "The game, a period, or a strength. Other is 4v4, 3v3, an empty net or unknown."
    ),
    "unblocked_for": Term("FF", "count", "Shot attempts for that were not blocked (Fenwick)."),
    "passes_tried": Term("Passes tried", "count", "Passes that the team attempted."),
    "passes_arrived": Term("Arrived", "count", "Passes that reached a teammate."),
    "opponent_slot": Term("Their line", "text", "The opposing line or pair, such as F1 or D3."),
    "opponent_line": Term("Their skaters", "text", "The opposing line or pair, from left to right."),
    "running_net": Term("So far", "+.1f", "Net impact up to and including this game, in goals."),
    "defensive_zone": Term(
        "Def zone", "+.2f", "Direct impact of these actions in the player's own end, in goals."
    ),
    "neutral_zone": Term(
        "Neutral", "+.2f", "Direct impact of these actions between the blue lines, in goals."
    ),
    "offensive_zone": Term(
        "Off zone", "+.2f", "Direct impact of these actions in the attacking end, in goals."
    ),
    "period": _Period("Per", ".0f", "The period. In exports, overtime is 4 and up."),
    "clock": Term("Time", "text", "Time elapsed in the period."),
    "play": Term("Play", "text", "What was recorded."),
    "other": Term(
        "Other", "text", "The blocker, the faceoff's loser, the player hit, or who drew the penalty."
    ),
    "zone": Term("Zone", "text", "Where it happened, for the acting team."),
    "manpower": Term("Str", "text", "Manpower for the acting team."),
    "lead": Term("Lead", "+.0f", "Goals ahead before the play, for the team being looked at."),
    "impact": Term(
        "Impact", "+.3f", "The impact of the row's play, or passes, for the acting team, in goals."
    ),
    "net_impact": Term(
        "Team Net", "+.3f", "The play's impact for the team named in net_for, whoever made it, in goals."
    ),
    "net_for": Term("Net for", "text", "The team from whose side Team Net and Lead are given."),
    "game_score": Term("Score", "text", "The visitor's goals and the home team's, after the play."),
    "swing_pct": Term(
        "Swing",
        "+.0f",
        "What a goal or penalty did to the acting team's chance of winning, in percentage points.",
    ),
    "home_win_pct": Term("Home win%", ".0f", "The home team's estimated chance of winning after the play."),
    "play_note": Term("Details", "text", "The assists, the other player, the kind of shot or the penalty."),
    "distance": Term("Feet", ".0f", "How far from the net an unblocked attempt was taken."),
    "xg": Term("xG", ".3f", "The chance that such an unblocked attempt scores."),
}
