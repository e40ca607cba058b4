"""One test or more for each fault that NHL data is known to have, as docs/checks.md lists them."""

import pytest

from models.season import STRENGTHS, Season
from store.db.catalogue import list_seasons
from store.db.season_frames import load_season_frames
from store.game import UNKNOWN
from tests.store.builders import (
    GAME,
    chart,
    full_shifts,
    game_of,
    on_ice,
    play,
    play_by_play,
    seconds_of,
    shift,
    shot,
    three_periods,
    who,
)  # fmt: skip


def with_shifts(rows, plays=None):
    return game_of(play_by_play(plays), chart(full_shifts() + rows))


def with_a_vacancy(rows):
    """The home team has room for a fifth skater."""
    return game_of(play_by_play(), chart(full_shifts(without=[101]) + rows))


def test_repeated_and_overlapping_shifts_are_merged():
    game = with_a_vacancy([shift(106, 10, 50), shift(106, 10, 50, shiftNumber=2), shift(106, 40, 70)])
    assert seconds_of(game, 106) == 60
    assert game.repairs["repeated or overlapping shifts merged"] == 2


@pytest.mark.parametrize("stray", [shift(901), shift(106, gameId=GAME + 1)], ids=["team", "game id"])
def test_rows_of_another_game_are_dropped(stray):
    game = with_shifts([stray])
    assert [len(on_ice(game, stint.seq)) for stint in game.stints] == [12, 12, 12]
    assert game.repairs == {"shifts of another game dropped": 1}


def test_a_chart_of_another_meeting_of_the_same_teams_is_not_used():
    plays = [shot(second, 107, period) for period in (1, 2, 3) for second in range(10, 110, 10)]
    game = with_shifts([], plays)
    assert (game.status, game.reason, game.stints) == ("partial", "no usable shifts", [])


def test_zero_length_shifts_are_dropped_and_bad_ends_come_from_the_duration():
    blank, earlier = shift(107, 100, "", duration="00:30"), shift(108, 200, 20, duration="00:45")
    game = with_a_vacancy([shift(106, 50, 50), blank, earlier])
    assert [seconds_of(game, player) for player in (106, 107, 108)] == [0, 30, 45]


def test_shifts_end_with_a_regular_season_overtime():
    game = with_shifts(full_shifts(periods=[4]), [*three_periods(), shot(30, period=4)])
    assert seconds_of(game, 101) == 3900


def test_at_a_change_a_faceoff_has_those_coming_on_and_the_rest_those_going_off():
    plays = [shot(60), play("faceoff", 60, winningPlayerId=106)]
    rows = [*full_shifts(without=[101]), shift(101, 0, 60), shift(106, 60, 1200)]
    game = game_of(play_by_play(plays), chart(rows))
    assert [on_ice(game, event.stint) & {"101", "106"} for event in game.events] == [{"101"}, {"106"}]


def test_a_missing_goalie_shift_is_no_empty_net():
    game = game_of(play_by_play(), chart(full_shifts(without=[130])))
    assert [stint.home_goalie for stint in game.stints] == [1, 1, 1]
    assert game.manpower_agreed == game.manpower_checked == 3


@pytest.mark.parametrize(("code", "strength"), [("1551", "5v5"), (None, "other")])
def test_a_missing_goalie_makes_no_power_play_and_is_5v5_only_if_a_play_confirms_him(
    db, load, code, strength
):
    plays = [shot(10, period=1), shot(10, period=2, code=code), shot(10, period=3)]
    shifts = [*full_shifts(without=[130]), shift(130, period=1), shift(130, period=3)]
    load({"plays.json": play_by_play(plays), "shifts.json": chart(shifts)})
    season = Season(**load_season_frames(db, list_seasons(db)[0].id)[1])
    assert [STRENGTHS[index] for index in season.sides.strength] == ["5v5", strength, "5v5"] * 2
    assert [STRENGTHS[index] for index in season.event_strength] == ["5v5", strength, "5v5"]


def test_a_pulled_goalie_stays_pulled():
    rows = [*full_shifts(without=[130]), shift(130, 0, 1100), shift(106, 1100, 1200)]
    [event] = game_of(play_by_play([shot(1150, code="1560")]), chart(rows)).events
    assert (event.home_skaters, event.home_goalie, event.away_skaters, event.away_goalie) == (6, 0, 5, 1)


def test_shifts_correct_a_wrong_or_absent_situation_code_and_the_disagreement_is_counted():
    game = with_shifts([], [shot(10, code="1451"), shot(20, code=None), shot(30)])
    assert [event.away_skaters for event in game.events] == [5, 5, 5]
    assert (game.manpower_agreed, game.manpower_checked) == (1, 2)


def test_a_chart_that_lacks_players_makes_the_game_partial():
    plays = [shot(second, 101, period) for period in (1, 2, 3) for second in range(10, 60, 10)]
    game = game_of(play_by_play(plays), chart(full_shifts(without=[205])))
    assert game.reason == "the shifts disagree with the manpower at 15 of 15 plays, first at 0:10 of period 1"


def test_plays_without_shifts_and_shifts_without_plays_give_no_ice_time(db, load):
    report = load({"a": play_by_play(), "b": chart(game_id=GAME + 1)})
    assert [game[3:5] for game in report.games] == [("partial", "no shifts"), ("skipped", "no plays")]
    _, frames = load_season_frames(db, list_seasons(db)[0].id)
    assert (len(frames["events"]), len(frames["stints"])) == (3, 0)


def test_a_period_without_plays_gives_no_ice_time():
    game = with_shifts([], three_periods()[:2])
    assert (seconds_of(game, 101), game.reason) == (2400, "the plays stop in period 2")


def test_plays_go_by_period_and_clock_and_then_by_the_feed():
    game = game_of(play_by_play([shot(5, 104, 2), shot(90, 103), shot(90, 102), shot(30, 101)]))
    assert [who(game, event.player) for event in game.events] == ["101", "103", "102", "104"]


def test_shots_vote_on_the_direction_and_both_axes_turn():
    own_end = play("hit", 40, hittingPlayerId=101, xCoord=80, yCoord=30)
    plays = [shot(10, x=-70), shot(20, x=-60), shot(30, 201, x=75), own_end, shot(10, period=2, x=50)]
    game = game_of(play_by_play([one | {"homeTeamDefendingSide": "left"} for one in plays]))
    assert [(event.x, event.y) for event in game.events] == [
        (70, -10),
        (60, -10),
        (75, 10),
        (-80, -30),
        (50, 10),
    ]


def test_a_blocked_shot_belongs_to_the_shooters_team():
    by_teammate = play("blocked-shot", 9, shootingPlayerId=101, blockingPlayerId=102, eventOwnerTeamId=2)
    game = game_of(play_by_play([by_teammate]))
    assert [(event.home, who(game, event.player)) for event in game.events] == [(1, "101")]


def test_a_shootout_is_not_play_but_a_second_playoff_overtime_is():
    def fifth(period_type):
        return [play("goal", 0, 5, period_type=period_type, scoringPlayerId=101), *three_periods()]

    assert game_of(play_by_play(fifth("SO"))).home_goals == 0
    assert game_of(play_by_play(fifth("OT"), game_id=2023030111)).home_goals == 1


@pytest.mark.parametrize(("code", "shooter"), [("1010", 101), ("0101", 201)])
def test_a_penalty_shot_credits_the_shooter_alone(code, shooter):
    game = with_shifts([], [shot(50, shooter, code=code)])
    [event] = game.events
    assert (event.penalty_shot, event.stint, who(game, event.player)) == (1, UNKNOWN, str(shooter))


def test_every_detail_of_a_play_is_optional():
    bench_minor = play("penalty", 10, eventOwnerTeamId=2, duration=2)
    game = game_of(
        play_by_play([bench_minor, shot(20, 199), shot(30, x=None), shot("-16:0-"), shot(40, x=400)])
    )
    assert [(event.second, who(game, event.player), event.x) for event in game.events] == [
        (10, None, None), (20, "199", 70), (30, "101", None), (30, "101", 70), (40, "101", None),
    ]  # fmt: skip


def test_players_are_their_ids_whatever_their_names(db, load):
    first = play_by_play(names={101: "Twin", 104: "Twin", 102: "Before"})
    load({"a": first, "b": play_by_play(None, GAME + 1, {101: "Twin", 104: "Twin", 102: "After"})})
    players = load_season_frames(db, list_seasons(db)[0].id)[1]["players"].set_index("player_id")
    twins = players[players["name"] == "Fictional Twin"]
    assert twins[["position", "number"]].to_dict("list") == {"position": ["C", "D"], "number": [1, 4]}
    assert players.loc["102", "name"] == "Fictional After"


def test_an_unknown_team_is_taken_from_its_game_even_if_the_chart_spells_it_otherwise():
    game = game_of(play_by_play(homeTeam={"id": 1, "abbrev": "NEW"}), chart())
    assert (game.home, game.status, seconds_of(game, 101)) == ("NEW", "complete", 3600)


def test_seasons_are_kept_apart_to_be_fitted_on_their_own(db, load):
    load({"a": play_by_play(), "b": play_by_play(game_id=2024020001)})
    assert [(str(entry.key), entry.games) for entry in list_seasons(db)] == [("2023-24", 1), ("2024-25", 1)]


@pytest.mark.parametrize(
    "field", ["typeDescKey", "periodDescriptor", "shootingPlayerId", "timeInPeriod", "xCoord"]
)
def test_a_renamed_field_is_named(field):
    data = play_by_play([shot(second) for second in range(1, 30)])
    game = game_of(data.replace(field.encode(), b"renamed"))
    assert game.status == ("partial" if field == "xCoord" else "skipped")
    assert f"`{field}`" in game.reason
