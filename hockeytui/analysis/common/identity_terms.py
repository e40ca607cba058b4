"""The columns that say whose figures a row has, and how much play they rest on."""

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
    "team": Term("Team", "text", "The team; for a player, each team in order."),
    "position": Term(
        "Pos",
        "text",
        "C, L, R, F or D, as the source most often lists it, unless the line-ups show otherwise.",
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
        "dressed for; for a team, games with a result.",
    ),
    "toi_seconds": Term(
        "TOI", "minutes", "Time on the ice (together, for a pair): minutes on screen, seconds in exports."
    ),
    "toi_source": Term("TOI from", "text", "shifts, or estimated from the on-ice lists of the plays."),
}
