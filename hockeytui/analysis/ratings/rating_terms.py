"""The columns of ratings, values, chemistry and forecasts. Each describes a whole season."""

from hockeytui.core.glossary import Term
from hockeytui.core.scales import SIGNED

TERMS = {
    "rating_offence": Term(
        "Off",
        "+.2f",
        "Goals per 60 at 5v5 added over an average skater at the position, net of teammates, "
        "opponents, score, venue and zone starts. Whole season.",
        SIGNED,
    ),
    "rating_offence_low": Term(
        "Off low", "+.2f", "Lower end of the 90% interval of the offence rating, in goals per 60."
    ),
    "rating_offence_high": Term(
        "Off high", "+.2f", "Upper end of the 90% interval of the offence rating, in goals per 60."
    ),
    "rating_defence": Term(
        "Def",
        "+.2f",
        "Goals per 60 at 5v5 prevented over an average skater at the position, net of teammates, "
        "opponents, score, venue and zone starts. Higher is better. Whole season.",
        SIGNED,
    ),
    "rating_defence_low": Term(
        "Def low", "+.2f", "Lower end of the 90% interval of the defence rating, in goals per 60."
    ),
    "rating_defence_high": Term(
        "Def high", "+.2f", "Upper end of the 90% interval of the defence rating, in goals per 60."
    ),
    "rating_net": Term(
        "Rating",
        "+.2f",
        "Offence plus defence: what is added to the goal difference per 60 at 5v5. 0 is the average at the"
        " position. Whole season.",
        SIGNED,
    ),
    "rating_net_low": Term(
        "Rating low", "+.2f", "Lower end of the 90% interval of the rating, in goals per 60."
    ),
    "rating_net_high": Term(
        "Rating high", "+.2f", "Upper end of the 90% interval of the rating, in goals per 60."
    ),
    "chemistry": Term(
        "Chem",
        "+.2f",
        "Goals per 60 at 5v5 that a pair adds beyond its two players and their company, shrunk by how "
        "much such effects repeat. For a line, the sum over its pairs.",
    ),
    "chemistry_low": Term("Chem low", "+.2f", "Lower end of the 90% interval of chemistry, in goals per 60."),
    "chemistry_high": Term(
        "Chem high", "+.2f", "Upper end of the 90% interval of chemistry, in goals per 60."
    ),
    "chemistry_verdict": Term(
        "Verdict",
        "text",
        "Better together or worse together where the 90% interval of chemistry leaves out zero; otherwise"
        " no clear evidence, the usual answer.",
    ),
    "projected_net_per60": Term(
        "Proj/60",
        "+.2f",
        "Forecast: the 5v5 goal difference per 60 to expect with them on the ice, with their team's "
        "goaltending. Their linemates, opponents and zone starts so far count more the longer they have "
        "played together.",
        SIGNED,
    ),
    "projected_low": Term(
        "Proj low",
        "+.2f",
        "Lower end of the 90% interval of the expected rate, in goals per 60. Actual goals scatter far "
        "more widely.",
    ),
    "projected_high": Term(
        "Proj high",
        "+.2f",
        "Upper end of the 90% interval of the expected rate, in goals per 60. Actual goals scatter far "
        "more widely.",
    ),
    "neutral_net_per60": Term(
        "Avg co./60",
        "+.2f",
        "Forecast in average company: the 5v5 goal difference per 60 to expect with average linemates, "
        "opponents and goalies. Their ratings plus their chemistry.",
        SIGNED,
    ),
    "neutral_low": Term(
        "Avg co. low",
        "+.2f",
        "Lower end of the 90% interval of the forecast in average company, in goals per 60.",
    ),
    "neutral_high": Term(
        "Avg co. high",
        "+.2f",
        "Upper end of the 90% interval of the forecast in average company, in goals per 60.",
    ),
    "teammate_quality": Term(
        "QoT",
        "+.3f",
        "Quality of teammates: the mean rating of the other skaters on their side at 5v5, in goals per 60.",
    ),
    "opponent_quality": Term(
        "QoC",
        "+.3f",
        "Quality of competition: the mean rating of the skaters that they faced at 5v5, in goals per 60.",
    ),
}
