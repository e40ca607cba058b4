"""The columns of a career."""

from hockeytui.core.glossary import Term

TERMS = {
    "is_projection": Term("Projected", "flag", "Whether the row is a projection, and not a season played."),
    "career_season": Term("Season", "text", "A regular season. The one marked proj is a projection."),
    "rating_margin": Term("Rating ±", ".2f", "The rating's 90% interval reaches this far either way."),
    "value_margin": Term("Value ±", ".1f", "The value's 90% interval reaches this many goals either way."),
    "interval_picture": Term(
        "90% interval", "text", "The estimate (●) within its 90% interval. The upright line is zero."
    ),
    "value_5v5": Term(
        "5v5 val", "+.1f", "Goals above replacement from offence and defence at 5v5, apart from finishing."
    ),
    "career_lacks": Term(
        "Lacks",
        "text",
        "What the season's totals leave out: the team's games without plays, and games without ice time.",
    ),
    "value_part": Term("Part", "text", "A part of the game. The parts' goals add up to the value."),
    "part_goals": Term("Goals", "+.1f", "Goals above replacement that this part gave in the season."),
    "part_next_goals": Term("Next season", "+.1f", "The goals above replacement projected for this part."),
    "part_rating": Term(
        "Per 60",
        "+.2f",
        "The rating in this part, in goals per 60 against the position's average. That of 5v5 offence "
        "includes finishing.",
    ),
    "part_rating_low": Term("Per 60 low", "+.2f", "Lower end of the 90% interval of this part's rating."),
    "part_rating_high": Term("Per 60 high", "+.2f", "Upper end of the 90% interval of this part's rating."),
}
