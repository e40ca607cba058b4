"""Inputs that once gave wrong figures, from the file to the table."""

import json

import pytest

import hockeytui
from store.errors import UnrecognisedFile
from tests.faults import FAULTS, by_surname, database_of
from tests.store.builders import (
    chart,
    full_shifts,
    play,
    play_by_play,
    read_records,
    shift,
    shot,
    three_periods,
)


def imported(folder, *contents):
    for number, content in enumerate(contents):
        (folder / f"{number}.txt").write_bytes(content.encode() if isinstance(content, str) else content)
    db = hockeytui.open(folder / "x.db")
    db.import_files(sorted(folder.glob("*.txt")))
    return db


def test_a_goalie_whose_shift_is_cut_short_still_guards_the_net(tmp_path):
    teams = database_of(tmp_path, "nhl/goalie-shift-cut-short").game().tables["teams"]
    by_part = teams.groupby("game_part")[["xg_for", "toi_seconds", "xg_empty_net"]].sum()
    assert by_part.loc["Power play", "toi_seconds"] == 0 and by_part.loc["5v5", "toi_seconds"] == 2 * 3600
    assert by_part.loc["Game", "xg_for"] < 0.6 and by_part.loc["Game", "xg_empty_net"] == 0


def test_a_penalty_shot_has_the_strength_of_its_foul(tmp_path):
    players = by_surname(database_of(tmp_path, "nhl/penalty-shot-strength").table("players"))
    assert players.loc["Finch", ["shg", "ppg"]].tolist() == [1, 0]
    assert players.loc["Stoat", ["ppg", "shg", "plus_minus"]].tolist() == [1, 0, -1]


def test_the_leagues_ruling_on_a_goal_stands_against_the_line_ups(tmp_path):
    goal = play("goal", 500, scoringPlayerId=101, xCoord=80, yCoord=0)
    one_short = [*full_shifts(without=[205]), shift(205, 0, 490), shift(205, 510, 1200)]
    one_short += [shift(205, period=period) for period in (2, 3)]
    db = imported(tmp_path, play_by_play([*three_periods(), goal]), chart(one_short))
    assert db.table("players")[["goals", "ppg"]].sum().tolist() == [1, 0]


@pytest.mark.parametrize(("code", "minutes", "power_plays"), [("MAT", 10, 1), ("MAT", 15, 1), ("MIS", 10, 0)])
def test_a_match_penalty_is_five_minutes_short_handed(tmp_path, code, minutes, power_plays):
    foul = play("penalty", 300, committedByPlayerId=201, typeCode=code, duration=minutes)
    goal = play("goal", 900, 3, scoringPlayerId=101, xCoord=80, yCoord=0)
    db = imported(tmp_path, play_by_play([*three_periods(), foul, goal]), chart())
    assert db.table("teams").set_index("team").loc["HOM", "pp_chances"] == power_plays
    assert db.table("players")["pim"].sum() == minutes
    swing = db.game().tables["plays"].set_index("play").loc["penalty", "swing_pct"]
    assert (swing < -1) == bool(power_plays)


def test_an_outcome_in_the_detail_decides_what_a_shot_was(tmp_path):
    shots = database_of(tmp_path, "club/shot-outcome.csv").table("players").groupby("team")
    assert shots["shots"].sum().to_dict() == {"Foxes": 1, "Owls": 2}
    assert shots["attempts"].sum().to_dict() == {"Foxes": 3, "Owls": 4}


@pytest.mark.parametrize("heading", ["Outcome", "result", "Shot Result", "Detail 2"])
def test_an_outcome_may_have_a_column_of_its_own(tmp_path, heading):
    sheet = (FAULTS / "club" / "shot-outcome.csv").read_text().replace("detail", heading)
    sheet = sheet.replace("goal,Ada Finch,70,5,", "shot,Ada Finch,70,5,Goal")
    totals = imported(tmp_path, sheet).table("players").groupby("team")[["goals", "shots"]].sum()
    assert totals.to_numpy().tolist() == [[0, 1], [1, 2]]


def test_an_outcome_that_is_not_known_makes_the_game_partial(tmp_path):
    sheet = (FAULTS / "club" / "shot-outcome.csv").read_text().replace("detail", "outcome")
    assert (
        "`fanned` is no known outcome"
        in imported(tmp_path, sheet.replace("wide", "fanned")).coverage()["reason"][0]
    )


def test_without_manpower_the_penalties_tell_a_power_play_goal_or_else_it_is_unknown(tmp_path):
    finch = by_surname(database_of(tmp_path, "club/unknown-manpower.csv").table("players")).loc["Finch"]
    assert finch[["ppg", "ppp", "shg", "shp"]].tolist() == [1, 1, 0, 0]
    sheet = (FAULTS / "club" / "unknown-manpower.csv").read_text().replace("penalty", "hit")
    assert imported(tmp_path, sheet).table("players")[["ppg", "ppp", "shg", "shp"]].isna().all(axis=None)


def test_a_clock_that_counts_down_is_read_and_said_to(tmp_path):
    db = database_of(tmp_path, "club/countdown-clock.csv")
    assert any("counts down" in warning for warning in db.warnings)
    plays = db.table("plays")
    assert plays["second"].tolist() == [0, 110, 298, 616, 1015]
    assert plays["type"].tolist() == ["faceoff", "blocked_shot", "missed_shot", "goal", "blocked_shot"]


@pytest.mark.parametrize("latest_first", [False, True])
@pytest.mark.parametrize("counts_down", [False, True])
def test_the_periods_tell_a_countdown_from_a_sheet_with_the_latest_play_first(counts_down, latest_first):
    moments = [(period, second) for period in (1, 2, 3) for second in (100, 400, 900)] + [(4, 30)]
    left = {period: 300 if period == 4 else 1200 for period, _ in moments}
    rows = [f"1,A,B,{p},{left[p] - s if counts_down else s},A,hit,C" for p, s in moments]
    sheet = "\n".join(
        ["game_id,home_team,away_team,period,clock,team,event,player", *rows[:: 1 - 2 * latest_first]]
    )
    [record] = read_records(sheet.encode(), "a.csv")
    assert sorted((one.period, one.second) for one in record.plays) == moments


def test_a_czech_sheet_keeps_its_accents(tmp_path):
    db = database_of(tmp_path, "club/czech-windows.csv")
    assert db.table("players")["name"].tolist() == ["Jiří Čech"]
    assert any("Windows-1250" in warning for warning in db.warnings)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Léo Brière", "cp1252"),
        ("Søren Ærø", "cp1252"),
        ("Иван Петров", "cp1251"),
        ("Jānis Bērziņš", "cp1257"),
    ],
)
def test_other_code_pages(name, encoding):
    rows = [f"1,A,B,1,{second},A,hit,Ada Finch" for second in range(100, 400)] + [f"1,A,B,1,500,A,hit,{name}"]
    sheet = "\n".join(["game_id,home_team,away_team,period,clock,team,event,player", *rows])
    [record] = read_records(sheet.encode(encoding), "a.csv")
    assert record.plays[-1].player == name


def test_nhlscrapers_shifts(tmp_path):
    assert set(database_of(tmp_path, "nhl/nhlscraper-shifts").table("players")["toi_seconds"]) == {3600}


@pytest.mark.parametrize(
    "file", sorted((FAULTS / "nhl" / "tables-not-named").iterdir()), ids=lambda file: file.stem
)
def test_another_tools_table_is_turned_away_by_name(file):
    with pytest.raises(UnrecognisedFile, match="(?i)" + file.stem.partition("_")[0]):
        read_records(file.read_bytes(), "a.csv")


@pytest.mark.parametrize(("year", "first"), [(2013, "FOX"), (2019, "OWL")])
def test_each_era_has_its_tie_break(tmp_path, year, first):
    games = (FAULTS / "nhl" / "tie-break-before-2019" / "games.json").read_text().replace("2013", str(year))
    assert imported(tmp_path, games).table("teams")["team"][0] == first


def test_shots_at_an_empty_net_stand_apart_from_a_games_story(tmp_path):
    chances = [shot(second, 201, x=-80, y=0) for second in range(200, 1000, 100)]
    empty_net = [
        play("goal", second, 3, "0651", scoringPlayerId=101, xCoord=80, yCoord=0) for second in (1100, 1150)
    ]
    card = imported(tmp_path, play_by_play([*three_periods(), *chances, *empty_net])).game()
    whole = card.tables["teams"].query("game_part == 'Game'").set_index("team")
    assert whole["xg_for"].idxmax() == "HOM" and whole["xg_at_goalie"].idxmax() == "AWY"
    story = " ".join(card.content.findings)
    assert f"{whole['xg_at_goalie']['AWY']:.1f}" in story and "HOM had the better" not in story
    assert f"empty net, worth {whole['xg_empty_net']['HOM']:.1f} for HOM" in story
    ends = [steps["value"].iloc[-1] for steps in card.content.parts[1].chart.steps]
    assert ends == pytest.approx(whole["xg_at_goalie"].tolist())


def test_an_incomplete_total_says_so_where_it_stands(tmp_path):
    games = [play_by_play(game_id=2023020001), chart(game_id=2023020001), play_by_play(game_id=2023020002)]
    card = imported(tmp_path, *games, play_by_play([], game_id=2023020003)).player("101")
    assert (
        "played 2 games" in card.content.findings[0]
        and "known for only 1 of them" in card.content.findings[0]
    )
    assert "leave out 1 game" in card.content.findings[1]
    assert card.tables["career"]["career_lacks"][0] == "1 game, TOI in 1"


@pytest.mark.parametrize(
    ("start", "end", "paid"), [(2025, 2033, 0), (2023, 2024, 1), (2015, 2023, 0), ("2022-23", "2023-24", 1)]
)
def test_a_contract_counts_only_in_its_own_seasons(tmp_path, start, end, paid):
    contracts = tmp_path / "contracts.csv"
    contracts.write_text(
        f"PLAYERS,CAP HIT,EXPIRY,CONTRACT START,EXPIRY YEAR\nFictional No102,900000,UFA,{start},{end}"
    )
    assert imported(tmp_path, play_by_play()).table("players", salaries=contracts)["salary"].count() == paid


def test_todays_box_score_checks_a_game(tmp_path):
    def box_score(minutes):
        goalie = {"playerId": 130, "toi": f"{minutes}:00", "shotsAgainst": 0, "goalsAgainst": 0}
        return json.dumps({"id": 2023020001, "playerByGameStats": {"homeTeam": {"goalies": [goalie]}}})

    assert imported(tmp_path, play_by_play(), chart(), box_score(60)).coverage()["status"][0] == "complete"
    [reason] = imported(tmp_path, play_by_play(), chart(), box_score(58)).coverage()["reason"]
    assert reason == "Fictional No130 has 3600 seconds in goal, where the box score has 3480"
