"""What the scrapers' tables share: the NHL's event codes and wording, and how a row is left out."""

import re
from collections.abc import Mapping

from store import record as kinds
from store.files.tables import cells
from store.files.tables.rows import Rows
from store.readers.nhl.common import name_from_capitals
from store.record import GameRecord, Play

# The codes of the NHL's HTML play-by-play.
REPORT_TYPES = {
    "goal": kinds.GOAL,
    "shot": kinds.SHOT,
    "miss": kinds.MISSED_SHOT,
    "block": kinds.BLOCKED_SHOT,
    "fac": kinds.FACEOFF,
    "hit": kinds.HIT,
    "give": kinds.GIVEAWAY,
    "take": kinds.TAKEAWAY,
    "penl": kinds.PENALTY,
    "stop": kinds.STOPPAGE,
    "pstr": kinds.PERIOD_START,
    "pend": kinds.PERIOD_END,
}
_CHANGE = "change"
# Rows that no figure depends on: the codes of the HTML reports, then those of the JSON feeds.
_ANNOUNCEMENTS = frozenset({
    "anthem", "chl", "delpen", "egpid", "egt", "eiend", "eistr", "gend", "goff", "pbox", "pgend", "pgstr",
    "soc", "spc",
    "challenge", "delayedpenalty", "earlyintend", "earlyintstart", "earlyintermissionend",
    "earlyintermissionstart", "emergencygoaltender", "failedshotattempt", "fight", "gameend", "gameofficial",
    "gamescheduled", "periodofficial", "periodready", "shootoutcomplete",
})  # fmt: skip
_MATCH_PENALTY = re.compile(r"\bmatch\b", re.IGNORECASE)
_AWARDS_A_SHOT = re.compile(r"\bPS ?-|penalty shot", re.IGNORECASE)
_AGAINST_THE_BENCH = re.compile(r"^\S+ TEAM\b|- ?bench\b|\bbench minor|too many men", re.IGNORECASE)


def player_id(cell: str) -> str | None:
    value = cells.identifier(cell)
    return None if value == "0" else value


def player_ids(cell: str) -> list[str]:
    listed = re.findall(r"\d{6,}", cell)
    return listed if len(listed) > 1 else list(filter(None, [player_id(cell)]))


def player_name(cell: str) -> str:
    return name_from_capitals(cells.text(cell))


def report_fault(record: GameRecord, rows: Rows, faulty: list[int], column: str, cause: str) -> None:
    """One fault for all the rows that have it, naming the first."""
    if faulty:
        others = f" (and {len(faulty) - 1} more like it)" if len(faulty) > 1 else ""
        record.faults.append(f"{rows.table.file}: {rows.error(faulty[0], column, cause)}{others}")


def play_types(rows: Rows, column: str, types: Mapping[str, str], record: GameRecord) -> dict[int, str]:
    """The type of each row that is a play. All other rows but line changes are reported in the record."""
    found = {}
    unknown = []
    announcements = 0
    for row, code in enumerate(rows.read(column, cells.key)):
        if code in types:
            found[row] = types[code]
        elif code in _ANNOUNCEMENTS:
            announcements += 1
        elif code != _CHANGE:
            unknown.append(row)
    if announcements:
        record.repairs["rows that are no plays left out"] = announcements
    report_fault(record, rows, unknown, column, "is no known event, and was left out")
    return found


def judge_penalty(play: Play, wording: str, named_player: str) -> None:
    """Set a penalty's severity from the words of its row. A bench minor is not charged to its server."""
    said_so = play.severity == kinds.BENCH_MINOR or _AGAINST_THE_BENCH.search(wording)
    if said_so or _only_serves(named_player, wording):
        play.player = None
        play.severity = play.severity or kinds.BENCH_MINOR
    if _MATCH_PENALTY.search(wording):
        play.severity = kinds.MATCH_PENALTY
    if _AWARDS_A_SHOT.search(wording):
        play.severity = kinds.PENALTY_SHOT


def _only_serves(name: str, wording: str) -> bool:
    """A player's own penalty can be served by another, but then it names the offender first."""
    surname = cells.key(re.split(r"[ .]", name)[-1])
    offence, _, server = cells.key(wording).partition("servedby")
    return bool(surname) and surname in server.partition("drawnby")[0] and surname not in offence


def shootout_period(rows: Rows, event_column: str, periods: list[int]) -> int | None:
    """The period of the report's `SOC` row, which says that a shootout is complete."""
    codes = rows.read(event_column, cells.key)
    period = periods[codes.index("soc")] if "soc" in codes else 0
    return period if period > kinds.REGULATION_PERIODS + 1 else None


def take_final_score(record: GameRecord, rows: Rows, event_column: str, home: str, away: str) -> None:
    """From the running score on the `GEND` row, unless a shootout's goals may have been added to it."""
    codes = rows.read(event_column, cells.key)
    after_overtime = [play for play in record.plays if play.period > kinds.REGULATION_PERIODS + 1]
    may_be_shootout = "soc" in codes or (after_overtime and not any(play.second for play in after_overtime))
    if codes.count("gend") == 1 and not may_be_shootout:
        last_row = codes.index("gend")
        record.home_goals = rows.read(home, cells.whole)[last_row]
        record.away_goals = rows.read(away, cells.whole)[last_row]


def in_order(plays: dict[int, Play], numbers: list[int | None]) -> list[Play]:
    """The clock cannot order the plays of one second, and the file's rows may have been sorted."""
    if any(numbers[row] is None for row in plays):
        return list(plays.values())
    return [plays[row] for row in sorted(plays, key=lambda row: numbers[row] or 0)]
