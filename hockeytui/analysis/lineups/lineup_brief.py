"""The line-up builder's answer, for the command and the page."""

from hockeytui.analysis.lineups.builder import LineupAdvice
from hockeytui.analysis.lineups.few_changes import GAIN_COLUMNS
from hockeytui.analysis.lineups.line_tables import POSITION_HEADINGS, absence_words
from hockeytui.analysis.lineups.used_lines import CURRENT_GAMES
from hockeytui.core.brief import Brief, Listing
from hockeytui.core.season_view import SeasonView

HEADINGS = {
    **POSITION_HEADINGS,
    "neutral_net_per60": "Goals/60",
    "together_seconds": "Season",
    "lineup_gain_low": "Low",
    "lineup_gain_high": "High",
}
_STANDING_COLUMNS = ("slot", "line_name", "in_use", "ice_share_pct", "recent_seconds", "neutral_net_per60")
_BEST_COLUMNS = ("slot", "line_name", "ice_share_pct", "together_seconds", "neutral_net_per60")
_ABSENT_COLUMNS = ("label", "position", "last_played", "games_missed", "rating_net", "return_gain")
_CAVEATS = (
    "Gains are in the team's goal difference per 60 minutes at 5v5, with 90% intervals; "
    "+0.10 is about a goal in twelve games. Goals/60 is a line's forecast in average company.",
    "Most of a gain comes from giving better players more ice. Special teams and fatigue are left out.",
)


def lineup_brief(view: SeasonView, advice: LineupAdvice) -> Brief:
    changes_note = "each row starts from the lines as they stand"
    standing_note = f"with their minutes together in the last {CURRENT_GAMES} games"
    best = advice.table[advice.table["lineup"] == "best"]
    best_note = "with their minutes together this season"
    gain_columns = ("gain_source", "skaters_in", *GAIN_COLUMNS)
    absent_note = "left out, unless you add them"
    parts = [
        Listing(
            "changes",
            "The best few changes",
            advice.changes,
            list(advice.changes.columns),
            HEADINGS,
            changes_note,
        ),
        Listing(
            "standing",
            "Lines as they stand",
            advice.standing,
            _STANDING_COLUMNS,
            HEADINGS,
            standing_note,
            half_width=True,
        ),
        Listing("best", "Best line-up", best, _BEST_COLUMNS, HEADINGS, best_note, half_width=True),
        Listing("gains", "Where its gain comes from", advice.gains, gain_columns, HEADINGS),
        Listing("absent", "Absent regulars", advice.absent, _ABSENT_COLUMNS, note=absent_note),
    ]
    details = [str(view.entry.key), f"after {last_date(view, advice.team)}"]
    return Brief(f"{advice.team}: line-up", details, findings(advice), parts, [*remarks(advice), *_CAVEATS])


def last_date(view: SeasonView, *teams: str) -> str:
    """Of these teams' last game."""
    games = view.season.games
    theirs = games["home"].isin(teams) | games["away"].isin(teams)
    return games["date"][theirs].iloc[-1] or "the last game"


def findings(advice: LineupAdvice) -> list[str]:
    sentences = [_first_change(advice), verdict(advice)]
    if advice.injury_cost:
        sentences.append(
            f"Apart from that, the injuries change the team by {-advice.injury_cost.mean:+z.2f}."
        )
    if len(advice.absent):
        sentences.append(f"Absent, and left out: {absence_words(advice.absent)}.")
    return sentences


def _first_change(advice: LineupAdvice) -> str:
    if advice.changes.empty:
        return "No three changes among the skaters on hand would help."
    first = advice.changes.iloc[0]
    lead = "Best single change" if first["changes"] == 1 else "Fewest changes"
    return f"{lead}: {first['moves']}, for {first['lineup_gain']:+z.2f} goals per 60."


def verdict(advice: LineupAdvice) -> str:
    gain = advice.gain
    if gain.sd == 0:
        return "The best line-up is the one that stands."
    sentence = (
        f"The best line-up gains {gain.mean:+z.2f} (90% interval {gain.low:+z.2f} to {gain.high:+z.2f})"
    )
    if len(advice.gains) == 1:
        return f"{sentence}, all by rearranging the same skaters."
    shares = [
        f"{row.lineup_gain:+z.2f} from {str(row.gain_source).lower()}" for row in advice.gains.itertuples()
    ]
    return f"{sentence}: {', '.join(shares)}."


def remarks(advice: LineupAdvice) -> list[str]:
    scratched = [f"Not chosen: {', '.join(advice.scratched)}."] if advice.scratched else []
    notes = [*scratched, *advice.notes]
    if (advice.changes["lineup_gain"].round(2) > round(advice.gain.mean, 2)).any():
        notes.append(
            "The best line-up gains less than a few changes do, as it keeps more lines or sides intact."
        )
    return notes
