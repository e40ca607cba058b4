"""How the migration 005_compact_events keeps the events, which were nearly a third of the file.

A standard word is a small number, an absent player is NULL, and only passes have a row in `pass_details`.
The view `events` undoes all three, and so reads as the table of that name did.
"""

# A word is stored as its place here. Any other stays text.
_TYPES = (
    "faceoff", "hit", "shot", "stoppage", "blocked_shot", "missed_shot", "giveaway", "takeaway", "penalty",
    "goal", "period_start", "period_end", "pass",
)  # fmt: skip
_DETAILS = ("", "wrist", "slap", "snap", "backhand", "tip-in", "deflected", "wrap-around")
_ROLES = ("player", "other", "assist1", "assist2", "goalie")
_PLAIN = """minutes, home_lead, home_skaters, away_skaters, home_goalie, away_goalie, penalty_shot,
    goal_strength, stint"""


def _coded(words: tuple[str, ...]) -> str:
    cases = " ".join(f"WHEN '{word}' THEN {code}" for code, word in enumerate(words))
    return f"CASE {{0}} {cases} ELSE {{0}} END"


def _decoded(column: str, words: tuple[str, ...]) -> str:
    cases = " ".join(f"WHEN {code} THEN '{word}'" for code, word in enumerate(words))
    return f"CAST(CASE {column} {cases} ELSE {column} END AS TEXT) AS {column}"


# The SQL that stores each of these fields, in which {0} stands for its value.
AS_STORED = {"type": _coded(_TYPES), "detail": _coded(_DETAILS)} | dict.fromkeys(_ROLES, "nullif({0}, -1)")

COMPACT_EVENTS = f"""
CREATE TABLE event_rows (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seq INTEGER NOT NULL, period INTEGER, second REAL, home INTEGER, x REAL, y REAL,
    type, detail, player INTEGER, other INTEGER, assist1 INTEGER, assist2 INTEGER, goalie INTEGER,
    minutes INTEGER, home_lead INTEGER,
    home_skaters INTEGER, away_skaters INTEGER, home_goalie INTEGER, away_goalie INTEGER,
    penalty_shot INTEGER, goal_strength TEXT, stint INTEGER, no_shot INTEGER NOT NULL,
    PRIMARY KEY (game, seq)
) WITHOUT ROWID;
CREATE TABLE pass_details (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seq INTEGER NOT NULL, receiver INTEGER NOT NULL, target_x REAL, target_y REAL, completed INTEGER NOT NULL,
    PRIMARY KEY (game, seq)
) WITHOUT ROWID;

INSERT INTO event_rows
SELECT game, seq, period, second, home, x, y,
       {", ".join(sql.format(name) for name, sql in AS_STORED.items())}, {_PLAIN}, no_shot
FROM events;
INSERT INTO pass_details
SELECT game, seq, receiver, target_x, target_y, completed FROM events
WHERE receiver != -1 OR target_x IS NOT NULL OR target_y IS NOT NULL OR completed != -1;
DROP TABLE events;

CREATE VIEW events AS
SELECT e.game, e.seq, period, second, {_decoded("type", _TYPES)}, home,
       {", ".join(f"ifnull({role}, -1) AS {role}" for role in _ROLES)},
       x, y, {_decoded("detail", _DETAILS)}, {_PLAIN},
       ifnull(receiver, -1) AS receiver, target_x, target_y, ifnull(completed, -1) AS completed, no_shot
FROM event_rows e LEFT JOIN pass_details p ON (p.game, p.seq) = (e.game, e.seq)
"""
