"""The documented views that the migration 004_results changes. New columns come last."""

_GAME = "s.league, s.season, s.playoffs, g.game_id"
_ROLES = ("player", "other", "assist1", "assist2", "goalie")
_ROLE_COLUMNS = ", ".join(f"r_{r}.player_id AS {r}_id, nullif(r_{r}.name, '') AS {r}" for r in _ROLES)
_ROLE_JOINS = " ".join(
    f"LEFT JOIN appearances r_{r} ON r_{r}.game = e.game AND r_{r}.slot = e.{r}"
    for r in (*_ROLES, "receiver")
)

RESULT_VIEWS = f"""
DROP VIEW v_games;
CREATE VIEW v_games AS
SELECT {_GAME}, g.date, nullif(g.away, '') AS away, nullif(g.home, '') AS home, g.away_goals, g.home_goals,
       g.status, nullif(g.reason, '') AS reason, g.sources, g.events, nullif(g.toi_source, '') AS toi_source,
       100.0 * g.manpower_agreed / g.manpower_checked AS manpower_agreement_pct,
       CASE g.winner WHEN 'home' THEN g.home WHEN 'away' THEN g.away END AS winner,
       nullif(g.decided_in, '') AS decided_in
FROM games g JOIN seasons s ON s.id = g.season;

DROP VIEW v_rosters;
CREATE VIEW v_rosters AS
SELECT {_GAME}, g.date, CASE WHEN a.home THEN g.home ELSE g.away END AS team, a.home AS is_home,
       a.player_id, nullif(a.name, '') AS name, nullif(a.position, '') AS position, a.number, a.shifts,
       a.starter, coalesce(nullif(a.birth_date, ''), nullif(p.birth_date, '')) AS birth_date,
       coalesce(nullif(a.shoots, ''), nullif(p.shoots, '')) AS shoots
FROM appearances a JOIN games g ON g.id = a.game JOIN seasons s ON s.id = g.season
LEFT JOIN people p ON (p.league, p.player_id) = (s.league, a.player_id);

DROP VIEW v_events;
CREATE VIEW v_events AS
SELECT {_GAME}, g.date, e.seq AS event, e.period, e.second, e.type,
       CASE e.home WHEN 1 THEN g.home WHEN 0 THEN g.away END AS team, nullif(e.home, -1) AS is_home,
       {_ROLE_COLUMNS}, e.x, e.y, nullif(e.detail, '') AS detail, nullif(e.minutes, 0) AS penalty_minutes,
       e.penalty_shot, e.home_lead, nullif(e.home_skaters, -1) AS home_skaters,
       nullif(e.away_skaters, -1) AS away_skaters,
       CASE WHEN e.home_skaters >= 0 THEN e.home_goalie END AS home_goalie,
       CASE WHEN e.away_skaters >= 0 THEN e.away_goalie END AS away_goalie, nullif(e.stint, -1) AS stint,
       r_receiver.player_id AS receiver_id, nullif(r_receiver.name, '') AS receiver, e.target_x, e.target_y,
       nullif(e.completed, -1) AS completed
FROM events e JOIN games g ON g.id = e.game JOIN seasons s ON s.id = g.season {_ROLE_JOINS};

DROP VIEW v_fits;
CREATE VIEW v_fits AS
SELECT f.id AS fit, s.league, s.season, s.playoffs, f.name,
       NOT f.superseded AND f.revision = s.revision AND (
           SELECT CASE WHEN sum(used.value != chosen.value) THEN 0
                       WHEN count(*) = count(chosen.key) THEN 1 END
           FROM json_each(f.settings) used LEFT JOIN json_each(s.settings) chosen ON chosen.key = used.key
       ) AS is_current,
       f.settings, f.summary, f.finished_at
FROM fits f JOIN seasons s ON s.id = f.season
WHERE f.id IN (SELECT max(id) FROM fits GROUP BY season, name)
"""
