"""The columns of the line-up builder's tables."""

from hockeytui.core.glossary import Term

TERMS = {
    "lineup": Term(
        "Line-up",
        "text",
        "best: the builder's choice. used: the lines that played most in the last ten games.",
    ),
    "slot": Term("Line", "text", "F1 to F4 for the forward lines, D1 to D3 for the defence pairs."),
    "line_name": Term("Skaters", "text", "A line or pair, from left to right."),
    "ice_share_pct": Term(
        "Ice%",
        ".0f",
        "Percent of the team's 5v5 time that a line's skaters play on average, together or not.",
    ),
    "availability": Term(
        "For the builder", "text", "Available, injured, pinned to others, or departed to another team."
    ),
}
