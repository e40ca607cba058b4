"""Who played in goal, for how long, and whose the result was."""

from dataclasses import replace

import pytest

from models.season.goalie_games import goalie_games
from tests.models.plays import AWAY_BACKUP, AWAY_FORWARD, AWAY_GOALIE, HOME_GOALIE, play, season_of


def game_of(*timed_plays):
    """A finished game of plays, each after its minute."""
    season = season_of(*(play for _, play in timed_plays))
    clock = [60 * minute for minute, _ in timed_plays]
    events = season.events.assign(period=[1 + at // 1200 for at in clock], second=[at % 1200 for at in clock])
    season = replace(season, events=events, games=season.games.assign(winner="home"))
    return goalie_games(season).set_index("player")


def against(goalie, kind="goal", **details):
    shooter = {"home": 0, "player": AWAY_FORWARD} if goalie == HOME_GOALIE else {}
    return play(kind, goalie=goalie, **shooter, **details)


@pytest.mark.parametrize(("answers", "loser"), [(0, AWAY_GOALIE), (1, AWAY_GOALIE), (2, AWAY_BACKUP)])
def test_the_loss_goes_to_whoever_allowed_the_winning_goal(answers, loser):
    played = game_of(
        (2, against(AWAY_GOALIE)),
        (5, against(AWAY_GOALIE)),
        (9, against(AWAY_BACKUP)),
        (10, against(HOME_GOALIE, "shot")),
        *[(30 + number, against(HOME_GOALIE)) for number in range(answers)],
    )
    assert set(played.index[played["of_record"]]) == {HOME_GOALIE, loser}
    assert played["shutout"][HOME_GOALIE] == (answers == 0)
    assert played["seconds"].to_dict() == {HOME_GOALIE: 3600, AWAY_GOALIE: 300, AWAY_BACKUP: 3300}


def test_a_shared_shutout_is_nobody_s_and_an_empty_net_is_no_time():
    played = game_of(
        (15, against(AWAY_GOALIE, "shot")),
        (25, against(AWAY_BACKUP, "shot")),
        (58, play("hit", away_goalie=False)),
        (59, play("faceoff")),
    )
    assert not played["shutout"].any()
    assert played["seconds"].to_dict() == {AWAY_GOALIE: 1200, AWAY_BACKUP: 2340}


def test_a_goalie_who_faces_nothing_has_played_a_game(small_season):
    stints = small_season.stints
    dressed = small_season.appearances.query("game == 0 and home and position == 'G'")
    starter, backup = dressed.sort_values("starter", ascending=False)["player"]
    relief = stints.index[(stints["game"] == 0) & (stints["home_in_goal"] == starter)][-1]
    events = small_season.events
    season = replace(
        small_season,
        stints=stints.assign(home_in_goal=stints["home_in_goal"].mask(stints.index == relief, backup)),
        events=events[events["stint"] != relief].reset_index(drop=True),
    )
    played = goalie_games(season).query("game == 0").set_index("player")
    assert played["seconds"][backup] == stints["seconds"][relief]
