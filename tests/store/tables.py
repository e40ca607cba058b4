"""Small fictional games in each kind of table. Players are numbered as in `builders`."""

import csv
import io

HOME_LINE, AWAY_LINE = [101, 102, 103, 104, 105, 130], [201, 202, 203, 204, 205, 230]


def to_csv(rows, **dialect):
    out = io.StringIO()
    writer = csv.DictWriter(out, list(dict.fromkeys(name for row in rows for name in row)), **dialect)
    writer.writeheader()
    writer.writerows(rows)
    return out.getvalue()


def scraper_row(event, second, team="", p1="", p2="", p3="", home=HOME_LINE, **more):
    row = {"Game_Id": 20001, "Date": "2023-10-17", "Period": 1, "Event": event, "Seconds_Elapsed": second}
    row |= {"Ev_Team": team, "Home_Team": "T.B", "Away_Team": "AWY", "p1_ID": p1, "p2_ID": p2, "p3_ID": p3}
    row |= {"xC": 60.5, "yC": -5, "Type": "", "Description": "", "Home_Goalie_Id": 130, "Away_Goalie_Id": 230}
    for side, line in (("home", home), ("away", AWAY_LINE)):
        for slot, player in enumerate(line, 1):
            row |= {f"{side}Player{slot}": f"FICTIONAL MCNO{player}", f"{side}Player{slot}_id": player}
    return row | more


def scraper_rows():
    changed = [106, *HOME_LINE[1:]]
    return [
        scraper_row("FAC", 0, "AWY", 201, 101),
        scraper_row("BLOCK", 100, "T.B", 204, 102, Type="WRIST SHOT"),
        scraper_row("GOAL", 300, "T.B", 106, 102, 104, home=changed),
        scraper_row("PENL", 1100, "AWY", 202, 103, home=changed, Type="Fighting (maj)(5 min)"),
        scraper_row("PEND", 1200, home=changed),
    ]


def hockeyr_rows():
    def row(event, second, side="", p1="", p2="", **more):
        cells = {"game_id": 2023020001, "event_type": event, "period": 1, "period_seconds": second}
        cells |= {"event_team_type": side, "event_player_1_id": p1, "event_player_2_id": p2, "x": 60, "y": 5}
        return (
            cells | {"home_abbreviation": "HOM", "away_abbreviation": "AWY", "game_date": "2023-10-17"} | more
        )

    def ids(line):
        return ", ".join(str(8000000 + player) for player in line)

    names = "Ann A, Bea B, Cy C, Di D, Ed E, J.T. O'Net"
    return [
        row(
            "CHANGE", 0, "home", ids_on=ids(HOME_LINE), ids_off=0, players_on=names, home_goalie="J.T..O.Net"
        ),
        row("CHANGE", 0, "away", ids_on=ids(AWAY_LINE), ids_off=0, away_goalie_id=8000230),
        row("BLOCKED_SHOT", 20, "home", 8000101, 8000204),
        row("CHANGE", 45, "home", ids_on=8000106, ids_off=8000101),
        row("GOAL", 90, "away", 8000201, 8000130, event_player_2_type="Goalie", event_goalie_id=8000130),
        row("PERIOD_END", 1200),
        row("GOAL", 0, "home", 8000102, period=5),
    ]


IRL_DK = """gameTime,playerId,teamId,act,goalDiff,manPower,period,xCoord,yCoord,H/A
0,11,1,faceoff,0,0,1,0,0,H
0,21,2,faceoff,0,0,1,0,0,A
1.5,22,2,lpr,0,1,1,10,20,A
2,22,2,pass,0,1,1,10,20,A
2,22,2,assist,0,1,1,10,20,A
3,23,2,pass,0,1,1,-40,20,A
3,23,2,assist,0,1,1,-40,20,A
4,21,2,shot,0,1,1,-70,5,A
4,21,2,shot1timer,0,1,1,-70,5,A
4.25,21,2,goal,0,1,1,-88,0,A
1210,11,1,shot,-1,0,2,-60,-5,A
"""

BIG_DATA_CUP = """game_date,season_year,team_name,opp_team_name,venue,period,clock_seconds,situation_type,\
player_name,event,event_successful,x_coord,y_coord,event_type,player_name_2,event_detail_1
8/2/2022,2021,Cup - Foxes,Cup - Owls,away,1,1200,5 on 5,Zoé Roy,Faceoff Win,t,100,42.5,Backhand,Åsa Lind,
8/2/2022,2021,Cup - Foxes,Cup - Owls,away,1,1190,5 on 4,Zoé Roy,Play,f,130,10,Direct,Kim Ek,
8/2/2022,2021,Cup - Owls,Cup - Foxes,home,1,1100,6 on 5,Åsa Lind,Shot,f,160,40,Slapshot,,Blocked
8/2/2022,2021,Cup - Owls,Cup - Foxes,home,4,280,3 on 3,Åsa Lind,Shot,t,180,45,Wristshot,,On Net
"""

BIG_DATA_CUP_2021 = """game_date,Home Team,Away Team,Period,Clock,Home Team Skaters,Away Team Skaters,Team,\
Player,Event,X Coordinate,Y Coordinate,Detail 1,Detail 2,Player 2
2022-02-08,Owls,Foxes,1,20:00,5,5,Foxes,Zoé Roy,Faceoff Win,100,42.5,Backhand,,Åsa Lind
2022-02-08,Owls,Foxes,1,19:50,4,5,Foxes,Zoé Roy,Incomplete Play,130,10,Direct,,Kim Ek
2022-02-08,Owls,Foxes,1,18:20,6,5,Owls,Åsa Lind,Shot,160,40,Slapshot,Blocked,
2022-02-08,Owls,Foxes,4,4:40,3,3,Owls,Åsa Lind,Goal,180,45,Wristshot,On Net,
"""

CLUB = """game_id,date,home_team,away_team,period,clock,team,event,player,name,position,assist1,x,y
1001,2025-01-18,Owls,Foxes,1,0:07,Owls,faceoff,8477503,Åsa Lind,C,,0,0
1001,2025-01-18,Owls,Foxes,1,0:12,Owls,Stretch Pass,8477504,Zoé Roy,D,,-30.5,12.25
1001,2025-01-18,Owls,Foxes,1,12:34,Foxes,zone_entry,8477601,Kim Ek,L,,26,-3.5
1001,2025-01-18,Owls,Foxes,1,18:05,Owls,goal,8477503,,,8477504,80.5,2
1001,2025-01-18,Owls,Foxes,2,1:30,Foxes,shot,8477601,,,,55,0
"""


def club_row(event, second, team="Owls", player=101, **more):
    row = {"game_id": 1, "home_team": "Owls", "away_team": "Foxes", "period": 1, "clock": second}
    return row | {"team": team, "event": event, "player": player} | more
