"""One game's review, against the season's tables and against a club's game that is small enough to count."""

import io

import numpy as np
import pandas as pd
import pytest
from rich.cells import cell_len
from rich.console import Console

import hockeytui
from hockeytui.analysis.games.breakdown import biggest_plays
from hockeytui.analysis.games.game_charts import shift_chart, shot_map, win_chance
from hockeytui.analysis.games.game_plays import attempts
from hockeytui.analysis.games.one_game import game_of
from hockeytui.analysis.games.pictures.shifts import ShiftPicture
from hockeytui.analysis.games.pictures.shots import ShotPicture
from hockeytui.analysis.games.pictures.summary import SummaryPicture
from hockeytui.cli import main
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.subjects import Subject
from tests.models.official import read_feed
from tests.shared import needs_real_data

HEADER = "game_id,date,home_team,away_team,period,clock,team,event,player,minutes,x,y,playoffs\n"
# Fictional clubs. Game 1 has locations and a shootout, game 2 has neither and is tied, and 3 is a playoff.
CLUB_GAMES = """\
1,2025-01-18,<b>Owls,Foxes,1,2:00,home,goal,Åsa [b]Lind,,80,10,
1,2025-01-18,<b>Owls,Foxes,1,5:00,away,penalty,Kim Ek,2,0,0,
1,2025-01-18,<b>Owls,Foxes,1,5:00,home,penalty,Zoé Roy,2,0,0,
1,2025-01-18,<b>Owls,Foxes,2,7:00,away,missed_shot,Kim Ek,,50,-20,
1,2025-01-18,<b>Owls,Foxes,2,9:00,home,penalty,Zoé Roy,2,0,0,
1,2025-01-18,<b>Owls,Foxes,3,14:30,away,goal,Kim Ek,,70,20,
1,2025-01-18,<b>Owls,Foxes,SO,,away,goal,Kim Ek,,,,
2,2025-01-25,Foxes,<b>Owls,1,3:00,home,shot,Kim Ek,,,,
2,2025-01-25,Foxes,<b>Owls,3,11:00,away,shot,Zoé Roy,,,,
3,2025-04-05,Foxes,<b>Owls,1,3:00,home,shot,Kim Ek,,60,0,true
3,2025-04-05,Foxes,<b>Owls,3,19:00,home,shot,Kim Ek,,60,0,true
3,2025-04-05,Foxes,<b>Owls,5,1:00,away,goal,Zoé Roy,,75,0,true
"""


@pytest.fixture(scope="module")
def league(small_db):
    return hockeytui.open(small_db)


@pytest.fixture(scope="module")
def review(league):
    return league.game("ALD")


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    folder = tmp_path_factory.mktemp("club")
    (folder / "games.csv").write_text(HEADER + CLUB_GAMES, "utf-8")
    db = hockeytui.open(folder / "club.db")
    db.import_files(folder / "games.csv")
    return db


def text_of(picture, width, height=None):
    console = Console(width=width, file=io.StringIO())
    lines = console.render_lines(picture, console.options.update(height=height), pad=False)
    return ["".join(segment.text for segment in line) for line in lines]


def words(card):
    return " ".join(str(card).split())


def test_the_games_table_equals_a_count_of_the_plays(league):
    games = league.table("games").set_index("game_id")
    plays = league.table("plays").dropna(subset="is_home")
    assert len(games) == 40
    for side in ("away", "home"):
        own = plays[plays["is_home"] == (side == "home")]
        kinds = pd.crosstab(own["game_id"], own["type"]).loc[games.index]
        assert games[f"{side}_goals"].tolist() == kinds["goal"].tolist()
        tried = kinds[["goal", "shot", "missed_shot", "blocked_shot"]].sum(axis=1)
        assert games[f"{side}_attempts"].tolist() == tried.tolist()
        assert np.allclose(games[f"{side}_xg"], own.groupby("game_id")["xg"].sum()[games.index])


def test_venue_and_last_games_are_the_named_teams(league):
    games = league.table("games")
    chosen = league.table("games", team="ald", venue="away", last=3)
    assert chosen["game_id"].tolist() == games[games["away"] == "ALD"]["game_id"].tail(3).tolist()
    date = games["date"].iloc[10]
    assert set(league.table("games", search=date)["date"]) == {date}


def test_a_team_means_its_latest_game_and_a_date_another(league, review):
    games = league.table("games", team="ALD")
    assert set(review.tables["plays"]["game_id"]) == {games["game_id"].iloc[-1]}
    first = games.iloc[0]
    assert str(league.game("ald", first["date"])).startswith(f"{first['away']} {first['away_goals']} at")
    with pytest.raises(ValueError, match=f"ALD has no game on 2001-01-01. Try {first['date']}"):
        league.game("ALD", "2001-01-01")
    with pytest.raises(ValueError, match="neither a game's id nor a team"):
        league.game("2099020001")
    with pytest.raises(ValueError, match="is not a date"):
        league.game("ALD", "yesterday")


def test_skaters_and_lines_equal_the_seasons_tables_for_that_day(league, review):
    date = review.tables["plays"]["date"].iloc[0]
    figures = ["toi_seconds", "attempts_for", "attempts_against", "goals_for", "xg_for", "impact_net"]
    skaters = review.tables["skaters"].set_index("player_id")
    players = league.table("players", from_=date, to=date).set_index("player_id").loc[skaters.index]
    own = [*figures, "goals", "assists"]
    assert len(skaters) == 36
    assert np.allclose(skaters[own].astype(float), players[own].astype(float))

    ids = ["player1_id", "player2_id", "player3_id"]
    trios = league.table("lines", from_=date, to=date, strength="5v5", min_toi=0)
    trios.index = trios[ids].apply(frozenset, axis=1)
    lines = review.tables["lines"].dropna(subset="slot")
    lines = lines[lines["slot"].str.startswith("F")]
    assert len(lines) == 8
    expected = trios.loc[lines[ids].apply(frozenset, axis=1)]
    assert np.allclose(lines[figures].astype(float), expected[figures].astype(float))


def test_shifts_and_opponents_add_up_to_the_ice_time(league, review):
    tables = review.tables
    seconds = tables["skaters"].set_index("player_id")["toi_seconds"]
    assert np.allclose(tables["shifts"].groupby("player_id")["toi_seconds"].sum()[seconds.index], seconds)
    at_5v5 = tables["teams"].query("game_part == '5v5' and team == 'ALD'").iloc[0]
    for column in ("toi_seconds", "attempts_for"):
        assert tables["opponents"][column].sum() == pytest.approx(25 * at_5v5[column])


def test_head_to_head_is_the_overlap_of_two_lines_shifts(review):
    tables = review.tables
    meeting = tables["head_to_head"].query("slot == 'F1' and opponent_slot == 'D1'").iloc[0]
    assert meeting["team"] == "ALD"
    shifts = tables["shifts"]
    on = pd.Series(0, range(4000))
    for player in shifts.itertuples():
        start = round(1200 * (player.period - 1) + player.second)
        is_one_of_them = player.slot == ("F1" if player.team == "ALD" else "D1")
        on.iloc[start : start + round(player.toi_seconds)] += 100 * is_one_of_them + 1
    assert meeting["toi_seconds"] == (on == 5 * 100 + 10).sum() > 0  # these five, among ten skaters


def test_swings_hold_every_goal_for_the_team_that_scored(review):
    swings = review.tables["swings"]
    goals = swings[swings["play"] == "goal"]
    assert len(goals) == review.tables["teams"]["goals_for"].head(2).sum() > 0
    assert (goals["swing_pct"] >= 0).all()
    assert (swings[swings["play"] == "penalty"]["swing_pct"] < 0).all()
    assert swings["swing_pct"].abs().is_monotonic_decreasing


def test_a_players_biggest_plays_lead_with_goals(league, small_db):
    scorer = league.table("players").nlargest(1, "goals").iloc[0]
    plays = biggest_plays(Library(small_db), Filters(), Subject((scorer["player_id"],)))
    assert plays["play"].iloc[0] == "goal"
    assert (plays["play"] == "goal").sum() == scorer["goals"]
    assert (plays["play"] == "shot").any()


@pytest.mark.parametrize("size", [(20, 5), (78, 18), (158, 39)])
def test_pictures_keep_within_their_room(small_db, size):
    game = game_of(Library(small_db), Filters(), "2030020001")
    shots = ShotPicture(shot_map(game, attempts(game, Filters())))
    for picture in (SummaryPicture(game), ShiftPicture(shift_chart(game)), shots):
        assert 0 < max(map(cell_len, text_of(picture, *size))) <= size[0]


def test_a_shootout_names_its_winner_and_matching_penalties_swing_nothing(club):
    card = club.game("1")
    assert words(card).startswith("Foxes 1 at <b>Owls 1 (SO: Foxes)")
    assert "Foxes won in a shootout" in words(card)
    assert sorted(card.tables["swings"]["clock"]) == ["02:00", "09:00", "14:30"]
    assert "does not say who was on the ice" in words(card)
    assert "lines" not in card.tables
    assert "[b]Lind" in words(card)
    assert "<b>" not in card.to_html()


def test_short_periods_and_the_ends_of_the_rink(club):
    club.game("1")
    game = game_of(Library(club.path), Filters(), "1")
    assert win_chance(game).goals["time"].tolist() == [120, 2 * 900 + 870]
    shots = shot_map(game, attempts(game, Filters())).shots
    assert sorted(zip(shots["x"], shots["y"], strict=True)) == [(-70, -20), (-50, 20), (80, 10)]


def test_a_game_without_locations_or_a_winner_says_so(club):
    text = words(club.game("2"))
    assert "These files name no winner" in text
    assert "there is no shot map" in text


def test_a_teams_latest_game_may_be_a_playoff(club, tmp_path, capsys):
    page = tmp_path / "game.html"
    assert main(["--db", str(club.path), "game", "fox", "--html", str(page)]) == 0
    assert "<b>Owls 1 at Foxes 0 (OT)" in capsys.readouterr().out
    assert ">2OT<" in page.read_text("utf-8")


def test_the_page_draws_every_picture_and_shift(review):
    page = review.to_html()
    for title in ("Chance of winning", "Expected goals", "Shots", "Shifts"):
        assert f'aria-label="{title}"' in page
    assert page.count('height="9.0"') == len(review.tables["shifts"])
    assert page.count(' star"') == review.tables["teams"]["goals_for"].head(2).sum()


@needs_real_data
def test_every_winner_of_2013_14_is_the_feeds(real_db, real_folder):
    games = hockeytui.open(real_db("2013-14")).table("games").set_index("game_id")
    assert len(games) == 1230
    for game_id, game in games.iterrows():
        linescore = read_feed(real_folder("2013-14"), game_id).live.linescore
        goals = {side: team["goals"] for side, team in linescore["teams"].items()}
        assert goals["home"] != goals["away"]
        assert game["winner"] == game[max(goals, key=goals.get)]
        assert (game["decided_in"] == "shootout") == linescore["hasShootout"]


def test_the_swings_call_overtime_by_its_name(club):
    assert "2OT 01:00" in words(club.game("3", playoffs=True))
