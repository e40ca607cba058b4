"""Small fictional games in the NHL's formats.

HOM has skaters 101-112 and goalie 130; AWY has 201-212 and 230. Sweaters are the last two digits.
"""

import json

from store.assembly.merge import assemble
from store.readers import PackedRows, read_games, read_rows

GAME = 2023020001
STARTERS = [*range(101, 106), 130, *range(201, 206), 230]
EVERYONE = [*range(101, 113), 130, *range(201, 213), 230]
EMPTY_CHART = b'{"data": [], "total": 0}'


def clock(second):
    return f"{second // 60:02d}:{second % 60:02d}" if isinstance(second, int) else second


def play(kind, second, period=1, code="1551", period_type="REG", **details):
    player = next((value for name, value in details.items() if name.endswith("layerId")), None)
    return {
        "periodDescriptor": {"number": period, "periodType": period_type},
        "timeInPeriod": clock(second),
        "situationCode": code,
        "typeDescKey": kind,
        "details": {"eventOwnerTeamId": player and player // 100} | details,
    }


def shot(second, player=101, period=1, x=70, y=10, **more):
    return play("shot-on-goal", second, period, shootingPlayerId=player, xCoord=x, yCoord=y, **more)


def three_periods():
    return [shot(100, 101 + period, period, 70 if period % 2 else -70) for period in (1, 2, 3)]


def play_by_play(plays=None, game_id=GAME, names=None, **fields):
    spots = [
        {
            "teamId": player // 100,
            "playerId": player,
            "firstName": {"default": "Fictional"},
            "lastName": {"default": (names or {}).get(player, f"No{player}")},
            "sweaterNumber": player % 100,
            "positionCode": {30: "G", 4: "D", 5: "D"}.get(player % 100, "C"),
        }
        for player in EVERYONE
    ]
    game = {
        "id": game_id,
        "gameDate": "2023-10-17",
        "gameState": "OFF",
        "homeTeam": {"id": 1, "abbrev": "HOM"},
        "awayTeam": {"id": 2, "abbrev": "AWY"},
        "plays": three_periods() if plays is None else plays,
        "rosterSpots": spots,
    }
    return json.dumps(game | fields).encode()


def shift(player, start=0, end=1200, period=1, **fields):
    team = {1: "HOM", 2: "AWY"}.get(player // 100, "XXX")
    row = {"playerId": player, "period": period, "startTime": clock(start), "endTime": clock(end)}
    return row | {"shiftNumber": 1, "typeCode": 517, "teamAbbrev": team} | fields


def full_shifts(without=(), periods=(1, 2, 3)):
    return [
        shift(player, period=period) for player in STARTERS if player not in without for period in periods
    ]


def chart(rows=None, game_id=GAME):
    rows = [{"gameId": game_id} | row for row in (full_shifts() if rows is None else rows)]
    return json.dumps({"data": rows, "total": len(rows)}).encode()


def html_report(home, rows=None, day="Tuesday, October 17, 2023", number="0001", played=1):
    """`rows` maps a sweater to its (period, start, end) cells."""
    rows = rows or {player % 100: [(n, "0:00", "20:00") for n in "123"] for player in STARTERS[:6]}
    table = "".join(
        f'<tr><td class="playerHeading + border">{sweater} SURNAME, NAME</td></tr>'
        + "<tr><td>Start of Shift</td></tr>"
        + "".join(
            f"<tr><td>1</td><td>{period}</td><td>{start} /</td><td>{end} /</td><td></td><td></td></tr>"
            for period, start, end in own
        )
        for sweater, own in rows.items()
    )
    return f"""<html><table id="Visitor"><tr><td>AWAY FOXES<br>Game {played}</td></tr></table>
        <table id="GameInfo"><tr><td>{day}</td></tr><tr><td>Game {number}</td></tr></table>
        <table id="Home"><tr><td>HOME OWLS<br>Game {played}</td></tr></table>
        <table><tr><td class="teamHeading + border">{"HOME OWLS" if home else "AWAY FOXES"}</td></tr></table>
        <table>{table}</table></html>""".encode()


def feed_play(kind, second, team, roles, period=1, period_type="REGULAR", **result):
    return {
        "result": {"eventTypeId": kind} | result,
        "about": {"period": period, "periodTime": clock(second), "periodType": period_type},
        "team": {"id": team},
        "coordinates": {"x": 60, "y": 5},
        "players": [{"player": {"id": player}, "playerType": role} for player, role in roles.items()],
    }


def archived_feed(plays, game_id=GAME):
    def dressed(side):
        return {
            f"ID{player}": {
                "person": {"id": player, "fullName": f"Fictional No{player}"},
                "position": {"code": "G" if player % 100 == 30 else "C"},
                "stats": {"skaterStats": {}} if player % 100 != 12 else {},
            }
            for player in EVERYONE
            if player // 100 == side
        }

    teams = {"home": {"id": 1, "abbreviation": "HOM"}, "away": {"id": 2, "abbreviation": "AWY"}}
    box = {"teams": {"home": {"players": dressed(1)}, "away": {"players": dressed(2)}}}
    about = {"teams": teams, "datetime": {"dateTime": "2023-10-18T02:30:00Z"}}
    live = {"plays": {"allPlays": plays}, "boxscore": box}
    return json.dumps({"gamePk": game_id, "gameData": about, "liveData": live}).encode()


def read_records(data, name):
    """The games in a file's bytes. Raises ReadError or UnrecognisedFile."""
    return [
        read_rows(game) if isinstance(game, PackedRows) else game for game in read_games(data, None, name)
    ]


def game_of(*files):
    files = [file.encode() if isinstance(file, str) else file for file in files]
    return assemble([record for file in files for record in read_records(file, "file")])


def who(game, slot):
    return game.appearances[slot].player_id if slot >= 0 else None


def on_ice(game, stint):
    return {row.player_id for row in game.appearances if game.stints[stint].on_ice >> row.slot & 1}


def seconds_of(game, player):
    return sum(stint.seconds for stint in game.stints if str(player) in on_ice(game, stint.seq))


def stored_games(db):
    return db.execute("SELECT game_id, status, digest FROM games ORDER BY game_id, season").fetchall()
