"""A game's tabs of totals: by line, skater, goalie and team."""

from typing import Any

from hockeytui.analysis.games import game_totals
from hockeytui.analysis.games.game_lines import NO_LINES, game_lines
from hockeytui.app.open_game import AT_A_STRENGTH, OpenGame
from hockeytui.app.sheet import Sheet

_NONE_AT_THIS_STRENGTH = "There is nothing at this strength. Press s for the next."
_ON_ICE = ("attempts_for", "attempts_against", "xg_for", "xg_against", "goals_for", "goals_against")
_SHARES = ("cf_pct", "xgf_pct", "impact_net")
_STARTS = ("offensive_starts", "defensive_starts")
_LINE = ("surnames", "team", "slot", "toi_seconds", *_ON_ICE, *_SHARES, *_STARTS)


def lines_sheet(opened: OpenGame) -> Sheet:
    return opened.sheet(
        "Lines",
        lambda game, _: game_lines(game).query("strength == '5v5'"),
        _LINE,
        empty=NO_LINES,
        note="Each team's lines and pairs at 5v5, and then other combinations.",
    )


def _special_teams(opened: OpenGame) -> Sheet:
    return opened.sheet(
        "Special teams",
        lambda game, _: game_lines(game).query("strength != '5v5'"),
        _LINE,
        empty="No unit had more than a few seconds on a power play in this game.",
        note="Each team's most used units on the power play and the penalty kill.",
    )


def total_sheets(opened: OpenGame) -> list[Sheet]:
    at_a_strength: dict[str, Any] = {"filters": AT_A_STRENGTH, "empty": _NONE_AT_THIS_STRENGTH}
    skaters = opened.sheet(
        "Skaters",
        lambda game, filters: game_totals.skater_totals(game, filters.strength),
        (
            "label", "team", "position", "toi_seconds", "goals", "assists", "shots", "ixg", *_ON_ICE,
            *_SHARES, "attempts", "pim", "faceoffs_won", "faceoffs_lost", *_STARTS,
        ),
        note="Each skater's own plays, then the team's while on the ice. s changes the strength.",
        **at_a_strength,
    )  # fmt: skip
    goalies = opened.sheet(
        "Goalies",
        lambda game, filters: game_totals.goalie_totals(game, filters.strength),
        ("label", "team", "shots_against", "goals_against", "save_pct", "xg_against", "gsax"),
        filters=AT_A_STRENGTH,
        empty="No goalie is recorded as facing a shot at this strength. Press s for the next.",
        note="GSAx is goals saved above expected. s changes the strength.",
    )
    teams = opened.sheet(
        "Teams",
        lambda game, _: game_totals.team_totals(game),
        (
            "game_part", "team", "toi_seconds", "goals_for", "xg_for", "shots_for", "unblocked_for",
            "attempts_for", "faceoffs_won", "pim", "passes_tried", "passes_arrived",
        ),
        note="Each team's totals by strength and by period.",
    )  # fmt: skip
    opponents = opened.sheet(
        "Opponents",
        lambda game, filters: game_totals.skater_meetings(game, opened.side, filters.strength),
        ("label", "opponent", "toi_seconds", *_ON_ICE, *_SHARES),
        note="Skater against skater. / finds a name, and s changes the strength.",
        **at_a_strength,
    )
    return [skaters, _special_teams(opened), goalies, teams, opponents]
