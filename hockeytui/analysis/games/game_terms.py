"""The columns of one game's review."""

from hockeytui.core.glossary import Term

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
}
