"""Tables of well-known tools that cannot be imported, so that each is turned away by its name."""

from collections.abc import Sequence
from typing import NamedTuple

from store.errors import UnrecognisedFile
from store.files.tables.cells import key

_INSTEAD = (
    "Run `hockeytui fetch SEASON`, or import the NHL's JSON or the play-by-play of hockeyR, "
    "hockey_scraper or chickenstats"
)
_NO_IDS = "has no NHL player ids"
_TOTALS = "holds totals, not plays"


class _Format(NamedTuple):
    name: str
    lack: str
    signatures: tuple[str, ...]  # a header has all the columns of one of these


_FORMATS = (
    _Format(
        "Evolving Hockey's play-by-play (from its scraper or its query tool)",
        _NO_IDS,
        ("game_period, event_type, event_player_1", "game_period, game_seconds, event_type, coords_x"),
    ),
    _Format("Evolving Hockey's shifts", _NO_IDS, ("game_period, seconds_start, seconds_end, player",)),
    _Format("an Evolving Hockey table", _TOTALS, ("EH_ID, Season, GP", "Player, GAR, WAR, SPAR")),
    _Format(
        "MoneyPuck's shot data",
        "has no faceoffs, penalties, blocked shots or line-ups",
        ("shotID, homeTeamCode", "xGoal, shooterPlayerId", "xGoal, xCordAdjusted"),
    ),
    _Format(
        "a MoneyPuck table",
        _TOTALS,
        ("situation, icetime, games_played", "situation, xGoalsPercentage", "situation, I_F_xGoals"),
    ),
    _Format(
        "a Natural Stat Trick table",
        _TOTALS,
        ("TOI, HDCF, SCF", "TOI, HDCF/60, SCF/60", "TOI, iHDCF", "TOI, iHDCF/60", "TOI, HD Shots Against"),
    ),
    _Format("nhlscrapr's play-by-play", _NO_IDS, ("gcode, etype, ev.team",)),
    _Format(
        "a Hockey-Reference table",
        _TOTALS,
        ("Rk, Player, Age, GP", "Rk, Player, PIM", "Rk, GP, SRS, SOS", "Date, Visitor, Home, Att., LOG"),
    ),
    _Format(
        "a table of Kaggle's NHL Game Data",
        "spreads a game over several files",
        (
            "play_id, team_id_for, team_id_against",
            "play_id, game_id, player_id, playerType",
            "game_id, date_time_GMT, home_rink_side_start",
            "game_id, team_id, HoA, settled_in",
            "game_id, player_id, timeOnIce, evenTimeOnIce",
            "game_id, player_id, timeOnIce, powerPlaySaves",
            "game_id, player_id, period, shift_start, shift_end",
            "play_id, gameWinningGoal, emptyNet",
            "play_id, penaltySeverity, penaltyMinutes",
            "team_id, franchiseId, shortName, teamName",
        ),
    ),
    _Format(
        "fastRhockey's PWHL play-by-play",
        "is in a layout that hockeytui does not know",
        ("period_of_game, time_of_period, player_name_first", "period_of_game, time_of_period, goalie_id"),
    ),
)
_KEYED = [(tool, set(map(key, columns.split(",")))) for tool in _FORMATS for columns in tool.signatures]


def refuse_other_tools(header: Sequence[str]) -> None:
    """Raises UnrecognisedFile, with what to import instead, for the header of one of these tables."""
    columns = set(map(key, header))
    for tool, signature in _KEYED:
        if signature <= columns:
            raise UnrecognisedFile(f"{tool.name}, which is not read, as it {tool.lack}. {_INSTEAD}")
