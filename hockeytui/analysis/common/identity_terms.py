"""The columns that say whose figures a row has, and counts of what they did."""

from hockeytui.core.glossary import Term

TERMS = {
    "season": Term("Season", "text", "The season, or the first and last of those pooled."),
    "league": Term(
        "League", "text", "The league. Simulated marks the demo, whose teams and players are fictional."
    ),
    "playoffs": Term("Playoffs", "flag", "Whether these are playoff games."),
    "model": Term("Model", "text", "The metric that values the plays."),
    "strength": Term(
        "Strength", "text", "Manpower from the player's side: all, 5v5 (both goalies in), pp or sh."
    ),
    "player_id": Term("Id", "text", "The player's id in the source data."),
    "name": Term("Name", "text", "The player's name."),
    "label": Term(
        "Player", "text", "The player's name, with position and number where two players share it."
    ),
    "team": Term("Team", "text", "The team; for a player, each of his teams in order."),
    "position": Term(
        "Pos",
        "text",
        "C, L, R, F or D, as the source lists him most often, unless his line-ups show otherwise.",
    ),
    "group": Term("Group", "text", "Forwards or defence, who are ranked apart."),
    "kind": Term("Kind", "text", "Forwards, defence or mixed."),
    "playerN": Term("Player", "text", "One player of the group."),
    "playerN_id": Term("Id", "text", "That player's id in the source data."),
    "short": Term("Player", "text", "The surname, with more where a teammate shares it."),
    "game_id": Term("Game", "text", "The game's id in the source data."),
    "date": Term("Date", "text", "The day of the game."),
    "home": Term("Home", "text", "The home team."),
    "away": Term("Away", "text", "The visiting team."),
    "home_goals": Term("Home G", "count", "The home team's goals, without the shootout."),
    "away_goals": Term("Away G", "count", "The visitor's goals, without the shootout."),
    "venue": Term("Venue", "text", "Home or away."),
    "opponent": Term("Opponent", "text", "The opposing skater or team."),
    "n": Term("n", "count", "How many players, pairs or attempts the figure rests on."),
    "games": Term(
        "GP",
        "count",
        "Games dressed, among those whose plays we have; for a pair, games with ice time that both "
        "dressed for.",
    ),
    "toi_seconds": Term(
        "TOI", "minutes", "Time on the ice (together, for a pair): minutes on screen, seconds in exports."
    ),
    "toi_source": Term("TOI from", "text", "shifts, or estimated from the on-ice lists of the plays."),
    "goals": Term("G", "count", "Goals, without shootouts."),
    "assists": Term("A", "count", "Assists."),
    "points": Term("P", "count", "Goals plus assists."),
    "shots": Term("SOG", "count", "Shots on goal, goals included."),
    "attempts": Term("iCF", "count", "His own shot attempts: goals, saves, misses and blocks."),
    "events": Term("Events", "count", "Recorded plays: a player's own, or all of a game's."),
    "plus_minus": Term(
        "+/-",
        "+.0f",
        "Goals for minus against while on the ice, without power-play goals; a penalty-shot goal is +1 "
        "for the shooter alone.",
    ),
    "gwg": Term("GWG", "count", "Game-winning goals."),
    "ppg": Term("PPG", "count", "Power-play goals."),
    "ppp": Term("PPP", "count", "Power-play points."),
    "shg": Term("SHG", "count", "Short-handed goals."),
    "shp": Term("SHP", "count", "Short-handed points."),
    "pim": Term("PIM", "count", "Penalty minutes."),
    "faceoffs_won": Term("FOW", "count", "Faceoffs won."),
    "faceoffs_lost": Term("FOL", "count", "Faceoffs lost."),
    "faceoff_pct": Term("FO%", ".1f", "Percent of faceoffs won."),
    "shifts_per_gp": Term("Sft/GP", ".1f", "Shifts per game, in games with shifts."),
}
