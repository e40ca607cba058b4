"""The columns of a trade and of its candidates."""

from hockeytui.core.glossary import Term


def _gain(name: str, heading: str, unit: str, meaning: str) -> dict[str, Term]:
    interval = f"end of the 90% interval of the team's change in {unit}."
    return {
        name: Term(heading, "+.1f", meaning),
        f"{name}_low": Term(f"{heading} low", "+.1f", f"Lower {interval}"),
        f"{name}_high": Term(f"{heading} high", "+.1f", f"Upper {interval}"),
    }


def _part(heading: str, source: str) -> Term:
    return Term(heading, "+.1f", f"The part of the team's change in goals that comes {source}.")


TERMS = {
    **_gain(
        "trade_goals", "Goals ±", "goals", "The team's estimated change in goal difference, over a season."
    ),
    **_gain("trade_wins", "Wins ±", "wins", "The team's estimated change in wins, over a season."),
    "trade_even": _part("5v5 ±", "from play at even strength"),
    "trade_pp": _part("PP ±", "on the power play"),
    "trade_pk": _part("PK ±", "on the penalty kill"),
    "trade_penalties": _part("Pen ±", "from penalties drawn and taken"),
    "trade_finishing": _part("Fin ±", "from finishing"),
    "trade_goalie": _part("Goalie ±", "from goaltending"),
    "salary_change": Term("Pay ±", "+,.0f", "Salaries that arrive minus those that leave, if all are known."),
    "trade_move": Term(
        "Move",
        "text",
        "Whether the player leaves, arrives, moves up into an open place, or sits out for a newcomer.",
    ),
    "displaces": Term("Who sits", "text", "The regular who would lose a place to the newcomer."),
    "depth": Term(
        "Role", "text", "Whether the player is one of the team's regulars or a spare, or is in the trade."
    ),
}
