"""The columns of the schedule, the playoff race and a series."""

from hockeytui.core.glossary import Term


def _chance(heading: str, of: str) -> Term:
    return Term(heading, "chance", f"The percent chance {of}. It is 0 or 100 only where that is certain.")


TERMS = {
    "game_status": Term(
        "Status",
        "text",
        "Scheduled; postponed; if needed, in a series; or no result, where its day has passed without one.",
    ),
    "playoff_round": Term("Round", "count", "The round of the playoffs."),
    "series_game": Term("Game #", "count", "The game's number in its series."),
    "playoff_pct": _chance("Playoffs%", "of making the playoffs, by simulation"),
    **{f"round{n}_pct": _chance(f"R{n}%", f"of reaching round {n}, by simulation") for n in range(2, 9)},
    "final_pct": _chance("Final%", "of reaching the final, by simulation"),
    "title_pct": _chance("Title%", "of winning the playoffs, by simulation"),
    "win_pct": _chance("Win%", "that the team wins the game"),
    "playoff_pct_if_away_wins": _chance("If away wins", "of the playoffs if the visitor wins in regulation"),
    "playoff_pct_if_home_wins": _chance(
        "If home wins", "of the playoffs if the home team wins in regulation"
    ),
    "playoff_swing": Term(
        "Swing", ".1f", "The points of percent by which the game can move the team's chance."
    ),
    "better_winner": Term("Hope for", "text", "The team whose win helps more."),
    "playoff_pct_before": _chance("Playoffs% now", "of making the playoffs without the trade, by simulation"),
    "playoff_pct_after": _chance("After", "of making the playoffs with the trade, by simulation"),
    "series_length": Term("Length", "count", "The games that the series takes in all."),
    "series_pct": _chance("Chance%", "that the series ends so"),
    "series_score": Term("Score", "text", "Games won, with the team that starts on the road first."),
    "away_series_pct": _chance("Away%", "that the team that starts on the road wins the series"),
    "home_series_pct": _chance("Home%", "that the team with home ice wins the series"),
    "likeliest_ending": Term("Likeliest", "text", "The likeliest winner and length."),
}
