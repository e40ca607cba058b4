"""The documented views (docs/database.md), as the migration 003_views creates them."""

_SEASON = "s.league, s.season, s.playoffs"
_GAME = f"{_SEASON}, g.game_id"
_OF_GAME = "JOIN games g ON g.id = {}.game JOIN seasons s ON s.id = g.season"
_FIT = "f.league, f.season, f.playoffs, f.name AS model, f.is_current"
_ROLES = ("player", "other", "assist1", "assist2", "goalie")
_ROLE_COLUMNS = ", ".join(f"r_{r}.player_id AS {r}_id, nullif(r_{r}.name, '') AS {r}" for r in _ROLES)
_ROLE_JOINS = " ".join(
    f"LEFT JOIN appearances r_{r} ON r_{r}.game = e.game AND r_{r}.slot = e.{r}" for r in _ROLES
)
_IMPACTS = """
    p.impact_for, p.impact_against, p.impact_for - p.impact_against AS impact_net,
    p.impact_for * 3600 / p.toi_seconds AS impact_for_per60,
    p.impact_against * 3600 / p.toi_seconds AS impact_against_per60,
    (p.impact_for - p.impact_against) * 3600 / p.toi_seconds AS impact_net_per60"""

# In SQLite a division by zero is NULL, which is what a rate without ice time should be.
# CROSS JOIN fixes the order of a join, so that filters apply before the large table is read.
VIEWS = f"""
CREATE VIEW v_seasons AS
SELECT {_SEASON}, count(*) AS games_listed, sum(g.events > 0) AS games_with_plays,
       sum(g.toi_source != '') AS games_with_ice_time, sum(g.toi_source = 'estimated') AS games_estimated,
       min(g.date) AS first_date, max(g.date) AS last_date
FROM seasons s JOIN games g ON g.season = s.id GROUP BY s.id;

CREATE VIEW v_games AS
SELECT {_GAME}, g.date, nullif(g.away, '') AS away, nullif(g.home, '') AS home, g.away_goals, g.home_goals,
       g.status, nullif(g.reason, '') AS reason, g.sources, g.events, nullif(g.toi_source, '') AS toi_source,
       100.0 * g.manpower_agreed / g.manpower_checked AS manpower_agreement_pct
FROM games g JOIN seasons s ON s.id = g.season;

CREATE VIEW v_rosters AS
SELECT {_GAME}, g.date, CASE WHEN a.home THEN g.home ELSE g.away END AS team, a.home AS is_home,
       a.player_id, nullif(a.name, '') AS name, nullif(a.position, '') AS position, a.number, a.shifts
FROM appearances a {_OF_GAME.format("a")};

CREATE VIEW v_events AS
SELECT {_GAME}, g.date, e.seq AS event, e.period, e.second, e.type,
       CASE e.home WHEN 1 THEN g.home WHEN 0 THEN g.away END AS team, nullif(e.home, -1) AS is_home,
       {_ROLE_COLUMNS}, e.x, e.y, nullif(e.detail, '') AS detail, nullif(e.minutes, 0) AS penalty_minutes,
       e.penalty_shot, e.home_lead, nullif(e.home_skaters, -1) AS home_skaters,
       nullif(e.away_skaters, -1) AS away_skaters,
       CASE WHEN e.home_skaters >= 0 THEN e.home_goalie END AS home_goalie,
       CASE WHEN e.away_skaters >= 0 THEN e.away_goalie END AS away_goalie, nullif(e.stint, -1) AS stint
FROM events e {_OF_GAME.format("e")} {_ROLE_JOINS};

CREATE VIEW v_on_ice AS
SELECT {_GAME}, t.seq AS stint, t.period, t.start, t.seconds, t.home_lead,
       CASE WHEN a.home THEN g.home ELSE g.away END AS team, a.home AS is_home,
       a.player_id, nullif(a.name, '') AS name, nullif(a.position, '') AS position
FROM games g JOIN seasons s ON s.id = g.season JOIN appearances a ON a.game = g.id
CROSS JOIN stints t ON t.game = g.id AND (t.on_ice >> a.slot) & 1;

CREATE VIEW v_fits AS
SELECT f.id AS fit, {_SEASON}, f.name,
       f.revision = s.revision AND (
           SELECT CASE WHEN sum(used.value != chosen.value) THEN 0
                       WHEN count(*) = count(chosen.key) THEN 1 END
           FROM json_each(f.settings) used LEFT JOIN json_each(s.settings) chosen ON chosen.key = used.key
       ) AS is_current,
       f.settings, f.summary, f.finished_at
FROM fits f JOIN seasons s ON s.id = f.season
WHERE f.id IN (SELECT max(id) FROM fits GROUP BY season, name);

CREATE VIEW v_players AS
SELECT {_FIT}, p.strength, p.player_id, p.name, p.team, nullif(p.position, '') AS position, p.games,
       p.toi_seconds, p.goals, p.assists, p.goals + p.assists AS points, p.direct_impact, {_IMPACTS}
FROM v_fits f CROSS JOIN fit_players p ON p.fit = f.fit WHERE p.games > 0;

CREATE VIEW v_pairs AS
SELECT {_FIT}, p.strength, p.team, p.player1_id, one.name AS player1, p.player2_id, two.name AS player2,
       nullif(p.kind, '') AS kind, p.toi_seconds, {_IMPACTS}
FROM v_fits f CROSS JOIN fit_pairs p ON p.fit = f.fit
LEFT JOIN fit_players one ON (one.fit, one.strength, one.player_id) = (p.fit, p.strength, p.player1_id)
LEFT JOIN fit_players two ON (two.fit, two.strength, two.player_id) = (p.fit, p.strength, p.player2_id);

CREATE VIEW v_rewards AS
SELECT {_FIT}, t.state, t.label, t.home AS is_home, t.lead, t.manpower, t.period, t.region, t.visits,
       t.reward, t.value
FROM v_fits f CROSS JOIN fit_states t ON t.fit = f.fit;

CREATE VIEW v_action_values AS
SELECT {_FIT}, t.state, t.home AS is_home, t.lead, t.manpower, t.period, t.region, a.action, a.count, a.q
FROM v_fits f CROSS JOIN fit_action_values a ON a.fit = f.fit
JOIN fit_states t ON t.fit = a.fit AND t.state = a.state;

CREATE VIEW v_held_out AS
SELECT f.league, f.season, f.playoffs, f.is_current, p.reward, p.nll, p.mhd, p.mhd_floor, p.decisions,
       p.unseen, p.beta, p.iterations, p.converged
FROM v_fits f CROSS JOIN fit_policies p ON p.fit = f.fit
"""
