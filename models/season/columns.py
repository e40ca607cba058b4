"""The columns of a Season's frames, and what each means.

Every frame has a plain index. A game, player, stint or unit is a row number of its frame, or -1 for none.
A frame may have further columns.
"""

import pandas as pd

COLUMNS = {
    # In order of date.
    "games": {
        "game_id": "the source's id",
        "date": "YYYY-MM-DD, or empty if unknown",
        "home": "the home team",
        "away": "the visitor",
        "toi_source": "where ice time comes from: shifts, estimated, or empty for none",
        "winner": "home, away or empty",
        "decided_in": "regulation, overtime, shootout or empty",
    },
    "players": {
        "player_id": "the source's id",
        "name": "the full name",
        "position": "C, L, R, F, D, G or empty",
        "number": "the sweater number",
        "shoots": "the side that the player shoots from",
        "birth_date": "the date of birth",
    },
    # A row for each player who dressed for a game.
    "appearances": {
        "game": "row of games",
        "player": "row of players",
        "home": "whether it was for the home team",
        "shifts": "the number of shifts, or NaN if unknown",
        "starter": "whether the player started in goal",
        "position": "as in players, but for this game",
    },
    # In order of play. Score and manpower are those before the event.
    "events": {
        "game": "row of games",
        "period": "counted from 1",
        "second": "seconds into the period",
        "type": "goal, shot, faceoff and so on, as a category",
        "home": "who acted: 1 the home team, 0 the visitor, -1 nobody",
        "player": "who acted",
        "other": "the other player in the play, such as a blocker or a faceoff's loser",
        "assist1": "who had the primary assist",
        "assist2": "who had the secondary assist",
        "goalie": "who faced the shot",
        "x": "feet along the rink; the acting team attacks the net at x = 89",
        "y": "feet across the rink, from its middle",
        "detail": "the kind of shot or penalty, as a category",
        "minutes": "a penalty's length",
        "home_lead": "home goals minus the visitor's",
        "home_skaters": "the number on the ice, or -1 if unknown",
        "away_skaters": "the number on the ice, or -1 if unknown",
        "home_goalie": "whether the home net was guarded",
        "away_goalie": "whether the visitor's net was guarded",
        "penalty_shot": "whether the attempt was a penalty shot",
        "goal_strength": "the source's ruling on a goal: even, pp, sh or empty",
        "stint": "row of stints",
        "no_shot": "whether it is a goal that nobody shot, such as an own goal",
        "receiver": "whom a pass was for",
        "target_x": "where a pass went, as x",
        "target_y": "where a pass went, as y",
        "completed": "whether a pass arrived: 1, 0, or -1 if unknown",
    },
    # Stretches of play, cut at every change, faceoff and goal.
    "stints": {
        "game": "row of games",
        "period": "counted from 1",
        "start": "seconds into the period",
        "seconds": "its length",
        "home_goalie": "whether the home net was guarded",
        "away_goalie": "whether the visitor's net was guarded",
        "home_in_goal": "who was in the home net, or -1 for nobody or unknown",
        "away_in_goal": "who was in the visitor's net, likewise",
        "goalie_presumed": "whether a goalie is presumed to be in net, rather than recorded",
        "false_advantage": "whether a side is short only because its chart lacks a skater",
        "home_lead": "home goals minus the visitor's",
        "home_unit": "row of units",
        "away_unit": "row of units",
    },
    # A unit is a distinct set of one team's skaters.
    "units": {"team": "its team, as a category"},
    # Sorted by both columns.
    "unit_players": {"unit": "row of units", "player": "row of players"},
}


def check_columns(name: str, frame: pd.DataFrame) -> None:
    """Raise ValueError if the frame that COLUMNS calls `name` lacks a column. No row is read."""
    missing = [
        f"{column!r} ({meaning})" for column, meaning in COLUMNS[name].items() if column not in frame.columns
    ]
    if missing:
        raise ValueError(f"The season's {name} frame has no column {', '.join(missing)}.")
