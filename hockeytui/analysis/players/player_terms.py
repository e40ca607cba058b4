"""The columns that count what a player did, and those of a card's percentiles."""

from hockeytui.core.glossary import Term
from hockeytui.core.scales import RATE, Scale

TERMS = {
    "goals": Term("G", "count", "Goals, without shootouts."),
    "assists": Term("A", "count", "Assists."),
    "points": Term("P", "count", "Goals plus assists. For a team, its points in the standings."),
    "shots": Term("SOG", "count", "Shots on goal, goals included."),
    "attempts": Term("iCF", "count", "The player's own shot attempts: goals, saves, misses and blocks."),
    "events": Term("Events", "count", "Recorded plays: a player's own, or all of a game's."),
    "plus_minus": Term(
        "+/-",
        "+.0f",
        "Goals for minus against while on the ice, without power-play goals; a penalty-shot goal is +1 "
        "for the shooter alone.",
    ),
    "gwg": Term("GWG", "count", "Game-winning goals."),
    "ppg": Term("PPG", "count", "Power-play goals."),
    "ppp": Term("PPP", "count", "Power-play points."),
    "shg": Term("SHG", "count", "Short-handed goals."),
    "shp": Term("SHP", "count", "Short-handed points."),
    "pim": Term("PIM", "count", "Penalty minutes."),
    "faceoffs_won": Term("FOW", "count", "Faceoffs won."),
    "faceoffs_lost": Term("FOL", "count", "Faceoffs lost."),
    "faceoff_pct": Term("FO%", ".1f", "Percent of faceoffs won.", RATE),
    "shifts_per_gp": Term("Sft/GP", ".1f", "Shifts per game, in games with shifts."),
    "statistic": Term("Column", "text", "The column of the players or the goalies table that is ranked."),
    "statistic_name": Term("Statistic", "text", "What is ranked."),
    "statistic_value": Term("Own figure", ".2f", "The player's figure on that statistic."),
    "statistic_text": Term("Own", ".2f", "The player's figure on that statistic, as the screen shows it."),
    "percentile": Term(
        "Pctl",
        ".0f",
        "Percentile: the percent of regulars in the position who are lower.",
        Scale(middle=50, full=50),
    ),
    "percentile_bar": Term("Pctl bar", "text", "The percentile, drawn."),
}
