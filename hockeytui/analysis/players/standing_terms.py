"""The columns of a card's percentiles."""

from hockeytui.core.glossary import Term
from hockeytui.core.scales import Scale

TERMS = {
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
