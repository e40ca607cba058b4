"""The columns of the tables about lines in use, line-ups and match-ups."""

from hockeytui.core.glossary import Term

_FORECAST = (
    "The goal difference to expect per 60 at 5v5 against that forward line, each with its team's "
    "usual mix of other skaters, and before goalies and home ice."
)
_MET = "at 5v5 this season, with at least two of each line on the ice"

_OF_THE_TOP = (
    "the percent of the opposing top forward's time at 5v5 that the skater was on for. "
    "The top forward is the one who plays the most minutes a game."
)

TERMS = {
    "lineup": Term("Line-up", "text", "best: the builder's choice. used: the lines of the last five games."),
    "slot": Term(
        "Line",
        "text",
        "F1 to F4 for the forward lines and D1 to D3 for the pairs, by their skaters' usual ice time.",
    ),
    "line_name": Term("Skaters", "text", "A line or pair, from left to right."),
    "in_use": Term(
        "In use", "flag", "Whether the team really has this line; if not, it was made to fill a gap."
    ),
    "line_label": Term("Line or pair", "text", "A forward line by its centre, or a defence pair."),
    "ice_share_pct": Term(
        "Ice%",
        ".0f",
        "Percent of the team's 5v5 time that a line's skaters play on average, together or not.",
    ),
    "recent_seconds": Term(
        "Last 5",
        "minutes",
        "Time together at 5v5 in the team's last five games: minutes on screen, seconds in exports.",
    ),
    "line_offence": Term("Attack", "+.2f", "The sum of a line's offence ratings, in goals per 60 at 5v5."),
    "line_defence": Term("Defend", "+.2f", "The sum of a line's defence ratings. Higher is better."),
    "availability": Term(
        "Status",
        "text",
        "Available, injured, pinned, added, absent (a regular who missed the last three games), "
        "departed to another team, or not recent (unseen for ten games).",
    ),
    "games_missed": Term("Missed", "count", "The team's games since the player last dressed for it."),
    "last_played": Term("Last played", "text", "The day of the player's last game for the team."),
    "return_gain": Term(
        "If back", "+.2f", "What a return to the standing lines would add to the team's goals per 60 at 5v5."
    ),
    "changes": Term("Changes", "count", "How many swaps of two skaters it takes."),
    "moves": Term("What to do", "text", "The swaps, in order."),
    "worth_making": Term(
        "Worth it", "flag", "Whether the gain's 90% interval is all above 0, or the pins need these changes."
    ),
    "gain_source": Term(
        "Gain from", "text", "Rearranging the same skaters, dressing spare ones, returns or additions."
    ),
    "skaters_in": Term("Brings in", "text", "The skaters who dress because of it."),
    "lineup_gain": Term("Gain", "+.2f", "The change in the team's goal difference per 60 at 5v5."),
    "lineup_gain_low": Term("Gain low", "+.2f", "Lower end of the gain's 90% interval."),
    "lineup_gain_high": Term("Gain high", "+.2f", "Upper end of the gain's 90% interval."),
    "matchup_net_per60": Term("Match-up", "+.2f", _FORECAST),
    "matchup_low": Term("Match-up low", "+.2f", "Lower end of the forecast's 90% interval."),
    "matchup_high": Term("Match-up high", "+.2f", "Upper end of the forecast's 90% interval."),
    "led_by": Term("Line of", "text", "A line's centre, or the one of a pair who plays more."),
    "led_by_id": Term("Id", "text", "That skater's id in the source data."),
    "usual_share_pct": Term(
        "Usual%", ".0f", "The skater's percent of all the team's time at 5v5, when dressed."
    ),
    "home_share_pct": Term("Home%", ".0f", f"At home, with the last change, {_OF_THE_TOP}"),
    "away_share_pct": Term("Road%", ".0f", f"On the road, {_OF_THE_TOP}"),
    "team_record": Term("Record", "text", "Wins, losses, and losses after regulation."),
    "recent_record": Term("Last 10", "text", "The record in the last ten games."),
    "top_scorer": Term("Hot", "text", "The team's top scorer of the last ten games, with goals and assists."),
    **{
        f"{name}_place": Term(f"{label} rank", "text", "The team's place in the league by the figure before.")
        for name, label in (("xgf_pct", "5v5"), ("pp_pct", "PP"), ("pk_pct", "PK"))
    },
    "opponent_seconds": Term(
        "Their TOI", "minutes", "The opposing line's minutes at 5v5 in these teams' meetings."
    ),
    "met_seconds": Term(
        "Met", "minutes", f"Time against that line {_MET}: minutes on screen, seconds in exports."
    ),
    **{f"against_f{number}": Term(f"v F{number}", "+.2f", _FORECAST) for number in range(1, 5)},
    **{
        f"met_f{number}": Term(
            f"Met F{number}", "text", f"Minutes against that line {_MET}; then attempts for and against."
        )
        for number in range(1, 5)
    },
    "unit_missing": Term("Out", "text", "Those of a special-teams unit who are not expected to dress."),
    "in_net": Term("In net", "flag", "Whether the forecast has this goalie start."),
    "recent_starts": Term("Starts in last 10", "count", "Starts in the team's last ten games."),
    "season_starts": Term("Starts", "count", "Starts for the team this season."),
    "chance_if_starting": Term(
        "Win% if in", ".0f", "The team's chance of winning this game if this goalie starts."
    ),
    "edge_source": Term(
        "Part of the game",
        "text",
        "What a team's strength comes from. Team form is its expected goals this season, and the goals that "
        "it allows beyond what its shots and goalies explain.",
    ),
    "away_edge": Term("Visitor", "+.2f", "The visitor's goals a game over an average team's."),
    "home_edge": Term("Host", "+.2f", "The home team's goals a game over an average team's."),
}
