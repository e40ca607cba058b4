"""The columns of the other parts of a player's game, and of the value that they add up to."""

from hockeytui.core.glossary import Term
from hockeytui.core.scales import SIGNED


def terms_with_bounds(name: str, term: Term, what: str) -> dict[str, Term]:
    return {
        name: term,
        f"{name}_low": Term(f"{term.heading} low", term.format, f"Lower end of the 90% interval of {what}."),
        f"{name}_high": Term(
            f"{term.heading} high", term.format, f"Upper end of the 90% interval of {what}."
        ),
    }


def _rating(part: str, heading: str, subject: str, meaning: str) -> dict[str, Term]:
    term = Term(heading, "+.2f", f"{meaning} 0 is the average at the position, and higher is better.", SIGNED)
    return terms_with_bounds(f"rating_{part}", term, f"the rating for {subject}, in goals per 60")


def _value(heading: str, source: str) -> Term:
    return Term(heading, "+.1f", f"Goals above replacement {source}, over the whole season.")


TERMS = {
    "age": Term("Age", "count", "Age on 1 February of the season."),
    "shoots": Term("Shot", "text", "The side on which a skater shoots, or a goalie catches."),
    **_rating("pp", "PP", "the power play", "Goals per 60 added on the power play, finishing included."),
    **_rating("pk", "PK", "the penalty kill", "Goals per 60 prevented on the penalty kill."),
    **_rating("penalties", "Pen", "penalties", "Goals per 60 from the power plays earned, less those given."),
    **_rating("drawn", "Draws", "drawing penalties", "Goals per 60 from the penalties drawn."),
    **_rating("taken", "Takes", "taking penalties", "Goals per 60 saved by taking few penalties."),
    **_rating(
        "finishing", "Fin", "finishing", "Goals per 60 by which the player's shots beat their expected goals."
    ),
    **_rating(
        "goalie",
        "G rating",
        "goaltending",
        "Goals per 60 that a goalie can be expected to save, at all strengths.",
    ),
    **terms_with_bounds(
        "value_goals",
        Term(
            "Value",
            "+.1f",
            "The goals that a whole season was worth over a replacement, by what happened in it. "
            "Replacements are the least-used players, who have a tenth of the ice time at a position.",
            SIGNED,
        ),
        "the value in goals",
    ),
    **terms_with_bounds(
        "value_wins",
        Term(
            "Wins",
            "+.1f",
            "The value in wins above replacement. A win costs both teams' goals in a game.",
            SIGNED,
        ),
        "the value in wins",
    ),
    "value_offence": _value("Off val", "from chances made at 5v5, and from assists off the power play"),
    "value_defence": _value("Def val", "from defence at 5v5"),
    "value_pp": _value("PP val", "from chances and assists on the power play"),
    "value_pk": _value("PK val", "on the penalty kill"),
    "value_penalties": _value("Pen val", "from drawing penalties and not taking them"),
    "value_finishing": _value("Fin val", "from the scorer's share of goals beyond those expected"),
}
