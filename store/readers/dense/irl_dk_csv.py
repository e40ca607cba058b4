"""The dense feed that the authors of IRL-DK released: one game a file, without names or a date."""

import hashlib
from itertools import pairwise

from store import record as kinds
from store.files.tables import cells
from store.files.tables.layout import Layout
from store.files.tables.rows import SHOOTOUT_PERIOD, Rows
from store.labels import PERIOD_SECONDS
from store.record import GameRecord, Manpower, Person, Play

LEAGUE = "IRL-DK"
_ASSIST = "assist"
_ONE_TIMER = "shot1timer"
_RECEPTION = "reception"
# Rows that can stand between a pass and its reception: marks on the pass, and opponents' tries to stop it.
_WHILE_A_PASS_TRAVELS = frozenset({
    _ASSIST, "pass1timer", "controlledbreakout", "controlledentryagainst", "dumpinagainst", "block", "check",
})  # fmt: skip
_LONGEST_GAME = 12_000
_SHOT_TO_GOAL_SECONDS = 5


def _identify(rows: Rows) -> GameRecord:
    """The file names no game, and may be renamed, so its events give the id."""
    times = [int((time or 0) + 0.01) for time in rows.seconds("gameTime", _LONGEST_GAME)]
    events = times, rows.read("playerId", cells.identifier), rows.read("act", cells.word)
    game_id = hashlib.sha256(repr(events).encode()).hexdigest()[:10]
    return GameRecord("irl-dk", game_id, frame="actor", default_league=LEAGUE)


def _side(cell: str) -> bool:
    if cells.key(cell) not in ("h", "a", "home", "away"):
        raise ValueError("is neither H nor A")
    return cells.key(cell)[0] == "h"


def _team(cell: str) -> str:
    if (team := cells.identifier(cell)) is None:
        raise ValueError("does not say whose action it is")
    return team


def _manpower(advantage: int | None, home: bool) -> Manpower | None:
    if advantage is None:
        return None
    advantage = advantage if home else -advantage
    return Manpower(5 + min(advantage, 0), 5 - max(advantage, 0))


def _fill(rows: Rows, record: GameRecord) -> None:
    # H marks the team that attacks right, and changes hands with the ends. Home is the first period's H.
    rightwards = rows.read("H/A", _side)
    players = rows.read("playerId", cells.identifier)
    teams = rows.read("teamId", _team)
    periods = rows.periods("period")
    if len(both := list(dict.fromkeys(teams))) > 2:
        raise rows.error(teams.index(both[2]), "teamId", "is a third team; this format holds one game a file")
    first = periods.index(min(periods, key=lambda period: period or PERIOD_SECONDS))
    rival = next((team for team in both if team != teams[first]), "")
    record.home, record.away = (teams[first], rival) if rightwards[first] else (rival, teams[first])
    homes = [team == record.home for team in teams]
    record.roster = [
        Person(one, home=home) for one, home in dict(zip(players, homes, strict=True)).items() if one
    ]
    seconds = [
        None if time is None else round(time - (period - 1) * PERIOD_SECONDS, 3)
        for period, time in zip(periods, rows.seconds("gameTime", _LONGEST_GAME), strict=True)
    ]
    plays = list(map(Play, periods, seconds, rows.read("act", cells.word), homes, players))
    details = rows.numbers("xCoord"), rows.numbers("yCoord"), rows.read("manPower", cells.whole)
    for play, right, x, y, advantage in zip(plays, rightwards, *details, strict=True):
        play.manpower = _manpower(advantage, bool(play.home))
        if x is not None and y is not None:
            play.x, play.y = (round(x, 4), round(y, 4)) if right else (round(0.0 - x, 4), round(0.0 - y, 4))
    _mark_shootout(plays)
    _check_score(rows, plays, record)
    _follow_passes(plays)
    _put_one_timers_first(plays)
    record.plays = _fold_faceoffs(_fold_outcomes(plays))


def _mark_shootout(plays: list[Play]) -> None:
    """A fifth period that begins before a full overtime could have ended is a shootout."""
    fifth = [play for play in plays if play.period == SHOOTOUT_PERIOD]
    if fifth and all((play.second or 0) <= 0 for play in fifth):
        for play in fifth:
            play.shootout = True
            play.second = 0


def _check_score(rows: Rows, plays: list[Play], record: GameRecord) -> None:
    """The feed has no score, only the acting team's lead before each row. The last must fit the goals."""
    leads = rows.read("goalDiff", cells.whole)
    stated = [row for row, play in enumerate(plays) if leads[row] is not None and not play.shootout]
    if not stated:
        return
    last = max(stated, key=lambda row: (plays[row].period, plays[row].second or 0, row))
    goals = [play for play in plays if play.type == kinds.GOAL and not play.shootout]
    counted = sum(
        1 if goal.home == plays[last].home else -1
        for goal in goals
        if (goal.period, goal.second) != (plays[last].period, plays[last].second)
    )
    if counted != leads[last]:
        record.faults.append(
            f"{rows.place(last)}: goalDiff is {leads[last]}, but the goals make it {counted}"
        )


def _follow_passes(plays: list[Play]) -> None:
    """A pass arrived if a teammate's reception comes next. For one that did not, the feed has no target."""
    travelling: Play | None = None
    for play in plays:
        if play.type in _WHILE_A_PASS_TRAVELS:
            continue
        if travelling and play.type == _RECEPTION and play.home == travelling.home:
            travelling.completed = True
            travelling.receiver = play.player
            travelling.target_x = play.x
            travelling.target_y = play.y
        travelling = None
        if play.type == kinds.PASS:
            play.completed = False
            travelling = play


def _put_one_timers_first(plays: list[Play]) -> None:
    """The feed marks a one-timer after its shot, which for a goal would be after the play has ended."""
    for index, (shot, mark) in enumerate(pairwise(plays[:])):
        if mark.type == _ONE_TIMER and shot.type == kinds.SHOT and shot.player == mark.player:
            mark.second = shot.second
            plays[index : index + 2] = mark, shot


def _fold_outcomes(plays: list[Play]) -> list[Play]:
    """Nobody chooses to score or to assist: a goal replaces its shot, and takes the assists before it."""
    kept: list[Play] = []
    assists: list[Play] = []
    for play in plays:
        if play.type == _ASSIST:
            assists.append(play)
            continue
        if play.type == kinds.GOAL:
            if (index := _shot_of(play, kept)) is not None:
                shot = kept.pop(index)
                play.x = shot.x
                play.y = shot.y
            helpers = (one.player for one in reversed(assists) if one.home == play.home and one.player)
            play.assists = tuple(dict.fromkeys(helpers))[:2]
            assists = []
        kept.append(play)
    return kept


def _shot_of(goal: Play, before: list[Play]) -> int | None:
    for index in reversed(range(len(before))):
        play = before[index]
        if play.period != goal.period or (goal.second or 0) - (play.second or 0) > _SHOT_TO_GOAL_SECONDS:
            break
        if play.type == kinds.SHOT and play.home == goal.home:
            return index
    return None


def _fold_faceoffs(plays: list[Play]) -> list[Play]:
    """A faceoff has a row for each player and no winner. It goes to the side that acts next."""
    kept: list[Play] = []
    for play, following in pairwise([*plays, *plays[-1:]]):
        rival = kept[-1] if kept and play.type == kinds.FACEOFF else None
        if rival and (rival.type, rival.second, rival.other) == (play.type, play.second, None):
            winner, loser = (play, rival) if play.home == following.home else (rival, play)
            winner.other = loser.player
            kept[-1] = winner
        else:
            kept.append(play)
    return kept


LAYOUT = Layout(
    name="the IRL-DK authors' CSV",
    required=("gameTime", "playerId", "teamId", "act", "manPower", "period", "xCoord", "yCoord", "H/A"),
    optional=("goalDiff",),
    identify=_identify,
    fill=_fill,
    subject="act",
)
