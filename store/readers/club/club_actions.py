"""What a club's words for its actions mean, and which of its own look like a standard one."""

from typing import NamedTuple

from rapidfuzz.distance import OSA

from store import record as kinds
from store.files.tables import cells
from store.files.tables.rows import Rows
from store.outcomes import attempt_with
from store.record import GameRecord, Play

SHIFT = "shift"
ROSTER = "roster"
# In the order in which a look-alike is tried against them.
_STANDARD = (
    kinds.MISSED_SHOT, kinds.BLOCKED_SHOT, kinds.SHOT, kinds.FACEOFF, kinds.HIT, kinds.GIVEAWAY,
    kinds.TAKEAWAY, kinds.PENALTY, kinds.STOPPAGE, kinds.PERIOD_START, kinds.PERIOD_END, SHIFT, ROSTER,
)  # fmt: skip
_SYNONYMS = {
    "face_off": kinds.FACEOFF, "faceoff_won": kinds.FACEOFF, "shot_on_goal": kinds.SHOT,
    kinds.BENCH_MINOR: kinds.PENALTY,
}  # fmt: skip
# The columns in which a shot's outcome may stand, and those that say only whether it was on goal.
OUTCOME_COLUMNS = (
    "outcome", "result", "shot_outcome", "shot_result", "event_outcome", "event_result", "detail_1",
    "detail_2", "details", "shot_type", "type",
)  # fmt: skip
ON_GOAL_COLUMNS = ("on_goal", "on_net", "on_target")
_SHOOTOUT_PREFIXES = ("shootout_", "so_")
_GOAL_WORDS = frozenset({"goal", "score", "scored", "scores", "ppg", "shg", "eng", "gwg", "mål", "maali"})
# Beside `goal`, these words tell of something else: `no goal`, `shot at goal`, `goal line pass`.
_NO_GOAL_WORDS = frozenset({
    "no", "disallowed", "overturned", "review", "line", "post", "crease", "attempt", "chance", "pass",
    "assist", "at", "on", "saved", "missed",
})  # fmt: skip
_SHORTHAND = {
    "g": kinds.GOAL, "tor": kinds.GOAL, "but": kinds.GOAL, "sog": kinds.SHOT, "save": kinds.SHOT,
    "slapshot": kinds.SHOT, "wristshot": kinds.SHOT, "snapshot": kinds.SHOT, "miss": kinds.MISSED_SHOT,
    "missed": kinds.MISSED_SHOT, "wide": kinds.MISSED_SHOT, "block": kinds.BLOCKED_SHOT,
    "blocked": kinds.BLOCKED_SHOT, "fo": kinds.FACEOFF, "draw": kinds.FACEOFF, "turnover": kinds.GIVEAWAY,
    "minor": kinds.PENALTY, "major": kinds.PENALTY, "pen": kinds.PENALTY, "pim": kinds.PENALTY,
}  # fmt: skip
_SHOT_TO_GOAL_SECONDS = 2
_GOALS_THAT_SHOW_A_HABIT = 3


class Action(NamedTuple):
    type: str
    shootout: bool = False


def read_action(cell: str) -> Action:
    name = cells.word(cell)
    if name in ("", "assist"):
        raise ValueError("is no action; assists go in the columns assist1 and assist2 of their goal")
    if name.startswith(_SHOOTOUT_PREFIXES):
        return Action(name.partition("_")[2], shootout=True)
    return Action(_SYNONYMS.get(name, name))


def severity(*descriptions: str) -> str:
    """Of a penalty, from the cells that describe it."""
    words = cells.key(" ".join(descriptions))
    if "penaltyshot" in words:
        return kinds.PENALTY_SHOT
    if "match" in words and "matching" not in words:
        return kinds.MATCH_PENALTY
    return kinds.BENCH_MINOR if "bench" in words or "toomany" in words else ""


def apply_outcomes(rows: Rows, plays: list[Play], record: GameRecord) -> None:
    """Make each `shot` the attempt that its row says it was. `plays` has one for each row."""
    shots = [row for row, play in enumerate(plays) if play.type == kinds.SHOT]
    goals = [play for play in plays if play.type == kinds.GOAL]
    for column in ON_GOAL_COLUMNS:
        on_goal = rows.read_or_note(column, cells.flag)
        for row in shots:
            plays[row].type = kinds.MISSED_SHOT if on_goal[row] is False else plays[row].type
    for column in ("detail", *OUTCOME_COLUMNS):
        written = {row: cell for row in shots if cells.key(cell := rows.raw(column)[row]) not in ("", "na")}
        outcomes = {row: attempt_with(cell) for row, cell in written.items()}
        holds_outcomes = column.endswith(("outcome", "result")) and any(outcomes.values())
        for row, outcome in outcomes.items():
            has_a_goal_row = any(_nearest_shot(goal, [plays[row]]) for goal in goals)
            if outcome and not (outcome == kinds.GOAL and has_a_goal_row):
                plays[row].type = outcome
            elif not outcome and holds_outcomes:
                doubt = f"`{cells.tidy(written[row])}` is no known outcome, and counts as a save"
                record.faults.append(f"{rows.place(row)}: {doubt}")


def resembled_action(name: str) -> str | None:
    """The standard action that a custom one may stand for: `goal` for `pp_goal` and `gaol`."""
    if name in (kinds.GOAL, kinds.PASS, *_STANDARD):
        return None
    if name in _SHORTHAND:
        return _SHORTHAND[name]
    words = name.split("_")
    has_goal = any(word in _GOAL_WORDS or _is_typo(word, kinds.GOAL) for word in words)
    if (has_goal or name.endswith(kinds.GOAL)) and _NO_GOAL_WORDS.isdisjoint(words):
        return kinds.GOAL
    for standard in _STANDARD:
        has_its_words = all(any(_is_typo(word, part) for word in words) for part in standard.split("_"))
        if has_its_words or any(_is_typo("".join(run), cells.key(standard)) for run in (words, words[:2])):
            return standard
    return None


def _is_typo(word: str, standard: str) -> bool:
    """Whether it is the standard word, its plural, or one slip away from it."""
    if len(standard) < 4:
        return word in (standard, f"{standard}s")
    return word[:1] == standard[0] and OSA.distance(word, standard) <= 1


def report_look_alikes(rows: Rows, types: list[str], record: GameRecord) -> None:
    """A possible goal is a fault, unless the file's final score shows that no goal is missing."""
    scorers = [play.home for play in record.plays if play.type == kinds.GOAL and not play.shootout]
    score_agrees = (record.home_goals, record.away_goals) == (scorers.count(True), scorers.count(False))
    for name in dict.fromkeys(types):
        standard = resembled_action(name)
        if standard is None:
            continue
        row = types.index(name)
        written = cells.tidy(rows.raw("event")[row])
        record.notes.append(
            f"`{written}` looks like `{standard}`, but counts as a custom action. "
            f"If you mean `{standard}`, write that as the event."
        )
        if standard == kinds.GOAL and not score_agrees:
            record.faults.append(f"{rows.place(row)}: `{written}` may be a goal, and is not counted as one")


def without_shots_of_goals(plays: list[Play]) -> list[Play]:
    """A goal is a shot already, so a shot row for the same attempt is folded into it.

    A shot from another place, or at another time, may have led to a rebound. It is folded only in a game
    in which every goal has one.
    """
    goals = [play for play in plays if play.type == kinds.GOAL and not play.shootout]
    shots = [play for play in plays if play.type == kinds.SHOT and not play.shootout]
    pairs = [(shot, goal) for goal in goals if (shot := _nearest_shot(goal, shots))]
    is_habit = len(pairs) == len(goals) >= _GOALS_THAT_SHOW_A_HABIT
    folded = set()
    for shot, goal in pairs:
        if is_habit or _is_same_attempt(shot, goal):
            folded.add(id(shot))
            _inherit(goal, shot)
    return [play for play in plays if id(play) not in folded]


def _nearest_shot(goal: Play, shots: list[Play]) -> Play | None:
    def gap(shot: Play) -> float:
        return abs((goal.second or 0) - (shot.second or 0))

    own = [
        shot
        for shot in reversed(shots)
        if (shot.period, shot.home, shot.player) == (goal.period, goal.home, goal.player)
        and gap(shot) <= _SHOT_TO_GOAL_SECONDS
    ]
    return min(own, key=gap, default=None)


def _is_same_attempt(shot: Play, goal: Play) -> bool:
    if shot.x is None or goal.x is None:
        return shot.second == goal.second
    return (shot.x, shot.y) == (goal.x, goal.y)


def _inherit(goal: Play, shot: Play) -> None:
    if shot.x is not None:
        goal.x = shot.x
        goal.y = shot.y
    for field in ("detail", "assists", "manpower", "penalty_shot", "home_on_ice", "away_on_ice"):
        setattr(goal, field, getattr(goal, field) or getattr(shot, field))
