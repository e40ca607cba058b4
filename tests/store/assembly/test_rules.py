"""Hockey's rules, which assembly applies to every source: shootouts, penalty shots, ends and starters."""

import json
from pathlib import Path

import pytest

from hockeytui.demo.files import write_season
from hockeytui.demo.league import LeagueSpec, make_league
from store.assembly.merge import assemble
from store.game import UNKNOWN
from store.record import BENCH_MINOR, PENALTY_SHOT, GameRecord, Manpower, Person, Play
from tests.leagues import export, run
from tests.store.builders import (
    archived_feed,
    chart,
    feed_play,
    full_shifts,
    game_of,
    on_ice,
    play,
    play_by_play,
    read_records,
    seconds_of,
    shift,
    shot,
    three_periods,
    who,
)

FAULTS = Path(__file__).parents[2] / "fixtures" / "faults" / "nhl"


def fault_files(case):
    return [path.read_bytes() for path in sorted((FAULTS / case).iterdir())]


def game_from(plays, **fields):
    return assemble([GameRecord("any", "1", plays=plays, **fields)])


def regulation():
    return [Play(period, 100, "shot", True, "a") for period in (1, 2, 3)]


def goal(second, player=101, period=1, **more):
    return play("goal", second, period, scoringPlayerId=player, **more)


def result(game):
    return game.home_goals, game.away_goals, game.winner, game.decided_in


def test_a_shootout_decides_the_winner_and_counts_for_nothing_else():
    attempts = [shot(0, 101, 5, period_type="SO"), goal(0, 201, 5, period_type="SO")]
    plays = [*three_periods(), shot(200, period=4), play("period-start", 0, 5), *attempts]
    game = game_of(play_by_play(plays), chart(full_shifts(periods=range(1, 6))))
    assert (game.status, result(game)) == ("complete", (0, 0, "away", "shootout"))
    assert {row.period for row in game.events + game.stints} == {1, 2, 3, 4}


@pytest.mark.parametrize("period", [4, 5, 6])
@pytest.mark.parametrize("second", [0, None, 300])
def test_an_unmarked_shootout_is_known_by_its_still_clock_even_in_the_playoffs(period, second):
    attempts = [Play(period, second, "shot", False, "b"), Play(period, second, "goal", True, "a")]
    game = game_from(regulation() + attempts, league="NHL", playoffs=True)
    assert (result(game), len(game.events)) == ((0, 0, "home", "shootout"), 3)


def test_a_fifth_period_with_a_running_clock_is_overtime():
    overtime = [
        Play(4, 9, "shot", True, "a"),
        Play(5, 20, "shot", True, "a"),
        Play(5, 90, "goal", False, "b"),
    ]
    assert result(game_from(regulation() + overtime)) == (0, 1, "away", "overtime")


def test_a_lead_after_three_periods_wins_in_regulation():
    assert result(game_of(play_by_play([*three_periods(), goal(500)]))) == (1, 0, "home", "regulation")


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"league": "NHL", "season": "2013-14"}, ("", "shootout")),
        ({"league": "NHL", "season": "2003-04"}, ("", "")),
        ({"league": "club"}, ("", "")),
        ({"league": "club", "home_goals": 0, "away_goals": 1}, ("away", "shootout")),
    ],
)
def test_a_level_game_without_its_shootout_says_only_what_can_be_told(fields, expected):
    game = game_from([*regulation(), Play(4, 250, "hit", True, "a"), Play(4, 300, "period_end")], **fields)
    assert (game.winner, game.decided_in) == expected
    assert "final score" not in game.reason


def test_a_penalty_shot_with_an_ordinary_code_is_known_by_its_penalty():
    game = game_of(*fault_files("penalty-shot-ordinary-code"))
    [scored] = [event for event in game.events if event.type == "goal"]
    assert (scored.penalty_shot, scored.stint, scored.home_skaters) == (1, UNKNOWN, UNKNOWN)
    assert (who(game, scored.player), game.status) == ("9000101", "complete")


def test_a_record_without_severities_has_its_penalty_shot_told_by_the_minutes():
    [record] = read_records(fault_files("penalty-shot-ordinary-code")[0], "file")
    for one in record.plays:
        one.severity = ""
    assert [event.type for event in assemble([record]).events if event.penalty_shot] == ["goal"]


@pytest.mark.parametrize(
    ("penalty", "attempt", "expected"),
    [
        ({"severity": PENALTY_SHOT}, {}, 1),
        ({}, {}, 0),  # a source that gives no minutes at all
        ({"severity": PENALTY_SHOT}, {"home": False}, 0),
        ({"severity": PENALTY_SHOT}, {"second": 51}, 0),
        ({"severity": PENALTY_SHOT}, {"manpower": Manpower(5, 6, True, False)}, 0),  # an awarded goal
        ({"severity": PENALTY_SHOT}, {"manpower": Manpower(5, 6, True, False), "goalie": "g"}, 1),
    ],
)
def test_what_is_and_is_not_a_penalty_shot(penalty, attempt, expected):
    attempt = {"period": 1, "second": 50, "type": "goal", "home": True, "player": "a"} | attempt
    game = game_from([Play(1, 50, "penalty", False, "b", **penalty), Play(**attempt)], league="NHL")
    assert game.events[1].penalty_shot == expected


def test_a_bench_minor_is_nobodys():
    [event] = game_from([Play(1, 50, "penalty", True, "a", minutes=2, severity=BENCH_MINOR)]).events
    assert (event.player, event.home, event.minutes) == (UNKNOWN, 1, 2)


@pytest.mark.parametrize(("shot_type", "expected"), [("wrist", 1), (None, 0)])
def test_an_untyped_goal_is_no_shot_where_shots_have_types(shot_type, expected):
    game = game_of(play_by_play([shot(10, shotType=shot_type), goal(20)]))
    assert [event.no_shot for event in game.events] == [0, expected]


@pytest.mark.parametrize("stated", [True, False])
def test_ends_changed_within_a_period(stated):
    [data] = fault_files("ends-changed-mid-period")
    game = game_of(data if stated else data.replace(b"homeTeamDefendingSide", b"other"))
    places = {event.second: (event.x, event.y) for event in game.events if event.period == 1}
    assert places == {100: (70, 5), 200: (70, -5), 300: (70, 5), 700: (80, 5), 800: (60, -5)}


def test_shots_at_an_empty_net_from_a_teams_own_end_are_no_change_of_ends():
    usual = [shot(10 * n, 101) for n in range(1, 5)] + [shot(100 * n, 201, x=-70) for n in range(1, 5)]
    game = game_of(play_by_play(usual + [shot(1150 + n, 101, x=-60) for n in range(4)]))
    assert [event.x for event in game.events[-4:]] == [-60] * 4


def test_a_player_whose_penalty_ends_at_an_even_strength_goal_is_on_for_it():
    plays = [play("penalty", 100, committedByPlayerId=201, duration=2), goal(220)]
    shifts = [*full_shifts(without=[201]), shift(201, 0, 100), shift(201, 220, 1200)]
    game = game_of(play_by_play(plays), chart(shifts))
    assert "201" in on_ice(game, game.events[1].stint)
    assert seconds_of(game, 201) == 100 + 981


def starters(game):
    return [row.player_id for row in game.appearances if row.starter]


def test_shifts_tell_who_started_and_who_faced_each_shot():
    game = game_of(play_by_play([shot(10), shot(20, 201)]), chart())
    assert [who(game, event.goalie) for event in game.events] == ["230", "130"]
    assert starters(game) == ["130", "230"]


@pytest.mark.parametrize(("named", "expected"), [(False, "g2"), (True, "g1")])
def test_without_shifts_the_starter_is_the_one_named_or_the_first_to_face_a_shot(named, expected):
    roster = [Person("g1", home=False, position="G", starter=named), Person("g2", home=False, position="G")]
    plays = [Play(1, 10, "shot", True, "a", goalie="g2"), Play(2, 10, "shot", True, "a", goalie="g1")]
    assert starters(game_from(plays, roster=roster)) == [expected]


def test_the_archived_feed_gives_birth_dates_hands_and_the_result():
    feed = json.loads(archived_feed([feed_play("SHOT", 10, 1, {101: "Shooter"})]))
    feed["gameData"]["players"] = {"ID101": {"birthDate": "1990-02-03", "shootsCatches": "R"}}
    score = {"home": {"goals": 0}, "away": {"goals": 1}}
    feed["liveData"]["linescore"] = {"teams": score, "currentPeriod": 5, "hasShootout": True}
    game = game_of(json.dumps(feed))
    assert (game.appearances[0].birth_date, game.appearances[0].shoots) == ("1990-02-03", "R")
    assert result(game) == (0, 0, "away", "shootout")


def test_a_pass_keeps_its_receiver_and_completion_and_its_target_turns_with_it():
    one = Play(
        1, 5, "pass", False, "a", x=-10, y=5, receiver="b", target_x=-40, target_y=-20, completed=False
    )
    game = game_from([one], frame="home")
    [event] = game.events
    assert (event.x, event.y, event.target_x, event.target_y) == (10, -5, 40, 20)
    assert (who(game, event.receiver), event.completed) == ("b", 0)


@pytest.mark.parametrize(("model", "column"), [("si", "plus_minus"), ("plus-minus", "direct_impact")])
def test_a_penalty_shot_goal_is_a_plus_for_the_shooter_alone(tmp_path, model, column):
    run(tmp_path / "hockey.db", "import", FAULTS / "penalty-shot-ordinary-code")
    players = export(tmp_path / "hockey.db", "players", "--min-toi", 0, "--model", model)
    figures = players.set_index(players["player_id"].astype(str))[column]
    assert figures[figures != 0].to_dict() == {"9000101": 1}


def test_simulated_games_are_complete_and_have_a_winner(tmp_path):
    write_season(make_league(LeagueSpec(teams=8, games_per_team=12)), tmp_path)
    files = sorted(tmp_path.iterdir())
    games = [
        game_of(plays.read_bytes(), shifts.read_bytes())
        for plays, shifts in zip(files[::2], files[1::2], strict=True)
    ]
    assert {game.reason for game in games} == {""}
    assert {game.winner for game in games} == {"home", "away"}
    assert {game.decided_in for game in games} == {"regulation", "overtime", "shootout"}


@pytest.mark.parametrize(("ending", "goals"), [("SO", (2, 2)), ("OT", (3, 2))])
def test_a_game_without_plays_keeps_its_stated_score(ending, goals):
    teams = {
        "homeTeam": {"id": 1, "abbrev": "HOM", "score": 3},
        "awayTeam": {"id": 2, "abbrev": "AWY", "score": 2},
    }
    game = game_of(play_by_play([], gameOutcome={"lastPeriodType": ending}, **teams))
    assert (game.status, game.winner, (game.home_goals, game.away_goals)) == ("skipped", "home", goals)
