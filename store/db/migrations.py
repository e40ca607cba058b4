"""The schema, as named migrations. A released migration never changes: add another."""

from sqlite_utils import Database, Migrations

from store.db.compact_events import COMPACT_EVENTS
from store.db.result_views import RESULT_VIEWS
from store.db.views import VIEWS

migrations = Migrations("hockeytui")


def _run(db: Database, script: str) -> None:
    # executescript would commit the migration's transaction.
    for statement in script.split(";"):
        db.execute(statement)


@migrations(name="001_games")
def games(db: Database) -> None:
    _run(
        db,
        """
        CREATE TABLE seasons (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            league TEXT NOT NULL, season TEXT NOT NULL, playoffs INTEGER NOT NULL,
            revision TEXT NOT NULL DEFAULT '', settings TEXT NOT NULL DEFAULT '{}', tally TEXT,
            UNIQUE (league, season, playoffs)
        );
        CREATE TABLE games (
            id INTEGER PRIMARY KEY,
            season INTEGER NOT NULL REFERENCES seasons ON DELETE CASCADE,
            game_id TEXT NOT NULL, date TEXT, home TEXT, away TEXT, home_goals INTEGER, away_goals INTEGER,
            sources TEXT, status TEXT, reason TEXT, repairs TEXT, events INTEGER, has_shifts INTEGER,
            toi_source TEXT, manpower_checked INTEGER, manpower_agreed INTEGER, digest TEXT,
            UNIQUE (season, game_id)
        );
        CREATE TABLE records (
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            source TEXT NOT NULL, size INTEGER NOT NULL, digest TEXT NOT NULL, data BLOB NOT NULL,
            PRIMARY KEY (game, source)
        );
        CREATE TABLE appearances (
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            slot INTEGER NOT NULL, player_id TEXT NOT NULL, name TEXT, home INTEGER, position TEXT,
            number INTEGER, shoots TEXT, shifts INTEGER,
            PRIMARY KEY (game, slot)
        ) WITHOUT ROWID;
        CREATE TABLE events (
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            seq INTEGER NOT NULL, period INTEGER, second REAL, type TEXT, home INTEGER,
            player INTEGER, other INTEGER, assist1 INTEGER, assist2 INTEGER, goalie INTEGER,
            x REAL, y REAL, detail TEXT, minutes INTEGER, home_lead INTEGER,
            home_skaters INTEGER, away_skaters INTEGER, home_goalie INTEGER, away_goalie INTEGER,
            penalty_shot INTEGER, goal_strength TEXT, stint INTEGER,
            PRIMARY KEY (game, seq)
        ) WITHOUT ROWID;
        CREATE TABLE stints (
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            seq INTEGER NOT NULL, period INTEGER, start REAL, seconds REAL, on_ice INTEGER,
            home_goalie INTEGER, away_goalie INTEGER, home_lead INTEGER, goalie_presumed INTEGER,
            PRIMARY KEY (game, seq)
        ) WITHOUT ROWID;
        CREATE TABLE game_columns (
            game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE, data BLOB NOT NULL
        );
        CREATE TABLE preferences (name TEXT PRIMARY KEY, value TEXT NOT NULL)
        """,
    )


@migrations(name="002_fits")
def fits(db: Database) -> None:
    _run(
        db,
        """
        CREATE TABLE snapshots (
            season INTEGER NOT NULL REFERENCES seasons ON DELETE CASCADE,
            revision TEXT NOT NULL, name TEXT NOT NULL, data BLOB NOT NULL,
            PRIMARY KEY (season, revision, name)
        );
        CREATE TABLE fits (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            season INTEGER NOT NULL REFERENCES seasons ON DELETE CASCADE,
            name TEXT NOT NULL, revision TEXT NOT NULL, settings TEXT NOT NULL, summary TEXT NOT NULL,
            seconds REAL, finished_at TEXT
        );
        CREATE TABLE fit_frames (
            fit INTEGER NOT NULL REFERENCES fits ON DELETE CASCADE,
            name TEXT NOT NULL, data BLOB NOT NULL,
            PRIMARY KEY (fit, name)
        );
        CREATE TABLE fit_states (
            fit INTEGER NOT NULL REFERENCES fits ON DELETE CASCADE,
            state INTEGER NOT NULL, label TEXT, home INTEGER, lead INTEGER, manpower INTEGER, period INTEGER,
            region TEXT, visits INTEGER, reward REAL, value REAL,
            PRIMARY KEY (fit, state)
        ) WITHOUT ROWID;
        CREATE TABLE fit_action_values (
            fit INTEGER NOT NULL REFERENCES fits ON DELETE CASCADE,
            state INTEGER NOT NULL, action TEXT NOT NULL, count INTEGER, q REAL,
            PRIMARY KEY (fit, state, action)
        ) WITHOUT ROWID;
        CREATE TABLE fit_transitions (
            fit INTEGER NOT NULL REFERENCES fits ON DELETE CASCADE,
            state INTEGER NOT NULL, action TEXT NOT NULL, next_state INTEGER NOT NULL, count INTEGER,
            probability REAL,
            PRIMARY KEY (fit, state, action, next_state)
        ) WITHOUT ROWID;
        CREATE TABLE fit_progress (
            fit INTEGER NOT NULL REFERENCES fits ON DELETE CASCADE,
            iteration INTEGER NOT NULL, objective REAL,
            PRIMARY KEY (fit, iteration)
        ) WITHOUT ROWID;
        CREATE TABLE fit_policies (
            fit INTEGER NOT NULL REFERENCES fits ON DELETE CASCADE,
            rank INTEGER NOT NULL, reward TEXT NOT NULL, nll REAL, mhd REAL, mhd_floor REAL,
            decisions INTEGER, unseen INTEGER, beta REAL, iterations INTEGER, converged INTEGER,
            PRIMARY KEY (fit, rank)
        ) WITHOUT ROWID;
        CREATE TABLE fit_players (
            fit INTEGER NOT NULL REFERENCES fits ON DELETE CASCADE,
            strength TEXT NOT NULL, player_id TEXT NOT NULL, name TEXT, team TEXT, position TEXT,
            games INTEGER, toi_seconds REAL, goals INTEGER, assists INTEGER, direct_impact REAL,
            impact_for REAL, impact_against REAL,
            PRIMARY KEY (fit, strength, player_id)
        ) WITHOUT ROWID;
        CREATE TABLE fit_pairs (
            fit INTEGER NOT NULL REFERENCES fits ON DELETE CASCADE,
            strength TEXT NOT NULL, team TEXT NOT NULL, player1_id TEXT NOT NULL, player2_id TEXT NOT NULL,
            kind TEXT, toi_seconds REAL, impact_for REAL, impact_against REAL,
            PRIMARY KEY (fit, strength, team, player1_id, player2_id)
        ) WITHOUT ROWID
        """,
    )


@migrations(name="003_views")
def views(db: Database) -> None:
    _run(db, VIEWS)


@migrations(name="004_results")
def results(db: Database) -> None:
    """Also lets λ be chosen where a league that may have passes kept the earlier default of 1."""
    _run(
        db,
        """
        ALTER TABLE seasons ADD COLUMN version INTEGER NOT NULL DEFAULT 0;
        ALTER TABLE seasons ADD COLUMN people TEXT NOT NULL DEFAULT '';
        ALTER TABLE records ADD COLUMN version INTEGER NOT NULL DEFAULT 0;
        ALTER TABLE fits ADD COLUMN version INTEGER NOT NULL DEFAULT 0;
        ALTER TABLE fits ADD COLUMN superseded INTEGER NOT NULL DEFAULT 0;
        ALTER TABLE games ADD COLUMN version INTEGER NOT NULL DEFAULT 0;
        ALTER TABLE games ADD COLUMN winner TEXT NOT NULL DEFAULT '';
        ALTER TABLE games ADD COLUMN decided_in TEXT NOT NULL DEFAULT '';
        ALTER TABLE appearances ADD COLUMN birth_date TEXT NOT NULL DEFAULT '';
        ALTER TABLE appearances ADD COLUMN starter INTEGER NOT NULL DEFAULT 0;
        ALTER TABLE events ADD COLUMN receiver INTEGER NOT NULL DEFAULT -1;
        ALTER TABLE events ADD COLUMN target_x REAL;
        ALTER TABLE events ADD COLUMN target_y REAL;
        ALTER TABLE events ADD COLUMN completed INTEGER NOT NULL DEFAULT -1;
        ALTER TABLE events ADD COLUMN no_shot INTEGER NOT NULL DEFAULT 0;
        UPDATE seasons SET settings = json_set(settings, '$.kernel_weight', 'auto')
            WHERE league != 'NHL' AND json_extract(settings, '$.kernel_weight') = 1;
        CREATE TABLE people (
            league TEXT NOT NULL, player_id TEXT NOT NULL,
            birth_date TEXT NOT NULL DEFAULT '', shoots TEXT NOT NULL DEFAULT '',
            PRIMARY KEY (league, player_id)
        ) WITHOUT ROWID
        """,
    )
    _run(db, RESULT_VIEWS)


@migrations(name="005_compact_events")
def compact_events(db: Database) -> None:
    _run(db, COMPACT_EVENTS)


@migrations(name="006_false_advantage")
def false_advantage(db: Database) -> None:
    _run(db, "ALTER TABLE stints ADD COLUMN false_advantage INTEGER NOT NULL DEFAULT 0")


@migrations(name="007_schedule")
def schedule(db: Database) -> None:
    _run(
        db,
        """
        CREATE TABLE fixtures (
            league TEXT NOT NULL, season TEXT NOT NULL, playoffs INTEGER NOT NULL,
            game_id TEXT NOT NULL, date TEXT NOT NULL, away TEXT NOT NULL, home TEXT NOT NULL,
            state TEXT NOT NULL, id INTEGER PRIMARY KEY AUTOINCREMENT
        );
        CREATE TABLE stated_rules (
            league TEXT NOT NULL, season TEXT NOT NULL, rules TEXT NOT NULL,
            id INTEGER PRIMARY KEY AUTOINCREMENT, UNIQUE (league, season)
        )
        """,
    )
