"""The line-up builder on the simulated league, whose rosters are L, C, R four times, a C, and seven D."""

from itertools import combinations, permutations

import numpy as np
import pytest

from hockeytui.analysis.lines.roster import team_roster
from hockeytui.analysis.lines.used_lines import habits, members_of
from hockeytui.analysis.lineups.builder import build_lineup
from hockeytui.analysis.lineups.request import LineupRequest
from hockeytui.analysis.ratings.stored_ratings import ratings_of
from hockeytui.cli import main
from hockeytui.core.errors import QueryError, UsageError
from hockeytui.core.filters import Filters
from hockeytui.core.glossary import find_term
from hockeytui.core.library import Library
from hockeytui.questions.lineup_question import LineupQuestion
from tests.leagues import run


def ids(*slots):
    return tuple(str(9_000_001 + slot) for slot in slots)


@pytest.fixture(scope="module")
def library(small_db):
    return Library(small_db)


def build(library, **request):
    return build_lineup(library.view(Filters()), LineupRequest("ALD", **request))


def lines_of(lineup, which="best"):
    rows = lineup.table[lineup.table["lineup"] == which].filter(regex=r"player\d_id")
    return [tuple(filter(None, line)) for line in rows.to_numpy().tolist()]


def worth(lineup, which):
    rows = lineup.table[lineup.table["lineup"] == which]
    return rows["neutral_net_per60"] @ rows["ice_share_pct"] / 100


def splits_into(players, size):
    if not players:
        yield []
    for rest in combinations(players[1:], size - 1) if players else ():
        for others in splits_into([player for player in players[1:] if player not in rest], size):
            yield [(players[0], *rest), *others]


def test_the_builder_equals_brute_force(small_db, monkeypatch):
    monkeypatch.setattr("hockeytui.analysis.lineups.line_rules.KEEPING_A_LINE", 0)
    monkeypatch.setattr("hockeytui.analysis.lineups.line_rules.LONGEST_FALL", 4)
    library = Library(small_db)
    habits(library.view(Filters())).lean[:] = 0  # so that anyone can play either side
    view = library.view(Filters())
    ratings, roster, total = ratings_of(view), team_roster(view, "ALD"), 0
    roster = roster[roster["player_id"] != ids(0)[0]]
    lineup = build(library, injured=ids(0), forward_shares=(4, 3, 2, 1), defence_shares=(20, 50, 30))
    standing = (tuple(sorted(line)) for line in members_of(view, lineup.standing))
    had = dict(zip(standing, lineup.standing["ice_share_pct"] / 100, strict=True))  # no whole line gets more
    for group, size, shares in (("forwards", 3, [0.4, 0.3, 0.2, 0.1]), ("defence", 2, [0.2, 0.5, 0.3])):
        best = -np.inf
        players, centres = (
            sorted(roster.index[roster["group"] == group]),
            set(roster.query("position == 'C'").index),
        )
        lines = [line for line in combinations(players, size) if size == 2 or centres & set(line)]
        value = dict(
            zip(lines, ratings.in_average_company(np.array(lines))["neutral_net_per60"], strict=True)
        )
        splits = [
            split
            for dressed in combinations(players, size * len(shares))
            for split in splits_into(dressed, size)
            if all(line in value for line in split)
        ]
        values = np.array([[value[line] for line in split] for split in splits])
        most = np.array([[had.get(line, 1) for line in split] for split in splits])
        for order in np.array(list(permutations(shares))):
            best = max(best, (values @ order)[(order <= most + 1e-9).all(axis=1)].max(initial=-np.inf))
        total += best
    assert worth(lineup, "best") == pytest.approx(total)


def test_the_gain_is_the_difference_of_the_two_lineups(library):
    lineup = build(library)
    standing = lineup.standing["neutral_net_per60"] @ lineup.standing["ice_share_pct"] / 100
    assert lineup.gain.mean == pytest.approx(worth(lineup, "best") - standing)
    assert lineup.gain.mean == pytest.approx(lineup.gains["lineup_gain"].sum())
    assert lineup.standing["in_use"].all()
    assert not build(library, injured=ids(0)).standing["in_use"].all()
    assert lineup.gain.mean > 0 and lineup.gain.sd > 0
    assert len({player for line in lines_of(lineup) for player in line}) == 18 and len(lineup.scratched) == 2
    assert all(map(find_term, lineup.table))


def test_the_lineup_used_in_one_game_is_that_games(one_game_db):
    used = build(Library(one_game_db)).table.query("lineup == 'used'")
    forwards, defence = used["together_seconds"][:4].sum(), used["together_seconds"][4:].sum()
    assert forwards == pytest.approx(defence) and forwards > 2000


def test_pins_injuries_and_targets(library):
    lineup = build(
        library, pins=(ids(0, 9), ids(9, 101), ids(13, 19), ids(11)), injured=ids(2), targets=ids(101)
    )
    lines = [set(line) for line in lines_of(lineup)]
    assert set(ids(0, 9, 101)) in lines and set(ids(13, 19)) in lines
    assert set(ids(2, 11)) & set().union(*lines) == set(ids(11))


def test_sides_are_kept_as_far_as_the_roster_allows(library):
    players = library.view(Filters()).season.players.set_index("player_id")
    lines = lines_of(build(library, sides=True))
    for left, centre, right in (players["position"][list(line)] for line in lines[:4]):
        assert left in "LC" and centre == "C" and right in "RC"
    assert all(players["shoots"][list(pair)].tolist() == ["L", "R"] for pair in lines[4:])
    notes = build(library, sides=True, injured=ids(14)).notes
    assert "1 of the defenders must play on the off side." in notes


def test_centres_are_told_by_their_faceoffs_where_forwards_have_no_position(small_db):
    library = Library(small_db)
    players = library.view(Filters()).players
    centres = set(players["player_id"][players["position"] == "C"])
    players["position"] = players["position"].replace(list("LCR"), "F")
    lineup = build(library)
    assert {line[1] for line in lines_of(lineup)[:4]} <= centres


def test_a_winger_stands_in_when_centres_run_out(library):
    lineup = build(library, injured=ids(1, 4), targets=ids(100))
    positions = library.view(Filters()).players.set_index("player_id")["position"]
    assert sorted(positions[line[1]] == "C" for line in lines_of(lineup)[:4]) == [False, True, True, True]


def test_no_line_is_broken_up_for_less_than_it_is_worth_to_keep(library, monkeypatch):
    monkeypatch.setattr("hockeytui.analysis.lineups.line_rules.KEEPING_A_LINE", 100)
    lineup = build(library)
    assert set(lines_of(lineup)) == set(lines_of(lineup, "used"))


def test_no_regular_is_benched_for_his_side(small_db):
    library = Library(small_db)
    view = library.view(Filters())
    roster = team_roster(view, "ALD").query("position == 'D'")
    regulars = roster["player_id"].isin(build(library).standing[["player1_id", "player2_id"]].stack())
    [spare] = roster.index[~regulars]
    view.season.players.loc[roster.index, "shoots"] = np.where(regulars, "L", "R")
    net = ratings_of(view).net.copy()
    net[spare] = -5
    ratings_of(view).__dict__["net"] = net
    lineup = build(library, sides=True)
    assert roster["label"][spare] in lineup.scratched
    assert "3 of the defenders must play on the off side." in lineup.notes


def test_a_first_liner_falls_one_line_at_most(small_db):
    library = Library(small_db)
    view = library.view(Filters())
    star = build(library).standing.iloc[0]
    net = ratings_of(view).net.copy()
    net[view.player_row(star["player2_id"])] = -5
    ratings_of(view).__dict__["net"] = net
    assert star["player2_id"] in lines_of(build(library))[1]


def rate(library, net, sd):
    """Gives these ids such `net` ratings and all others 0, each within `sd`."""
    view = library.view(Filters())
    ratings = ratings_of(view)
    ratings.__dict__["net"] = view.players["player_id"].map(net).fillna(0).to_numpy(float)
    ratings.covariance[:] = sd**2 * np.eye(len(view.players))


def advice_of(library, **request):
    return LineupQuestion(library, Filters(), LineupRequest("ALD", **request))


@pytest.mark.parametrize(
    ("sd", "opening"), [(0.1, "Best single change: swap"), (50, "No change is worth making")]
)
def test_the_same_gain_is_advised_only_when_it_is_above_its_doubt(small_db, sd, opening):
    library = Library(small_db)
    rate(library, {build(library).standing["player2_id"][2]: 30}, sd)
    question = advice_of(library)
    first = question.advice.changes.iloc[0]
    assert first["lineup_gain"] > 0.1
    assert first["worth_making"] == (first["lineup_gain_low"] > 0)
    assert next(question.findings()).startswith(opening)


def test_a_change_that_a_pin_needs_is_advised_whatever_the_doubt(small_db):
    library = Library(small_db)
    rate(library, {}, 5)
    wingers = build(library).standing
    question = advice_of(library, pins=((wingers["player1_id"][2], wingers["player3_id"][3]),))
    assert question.advice.changes["lineup_gain_low"][0] < 0
    assert next(question.findings()).startswith("Best single change: swap")


def test_no_advice_only_renames_two_pairs(small_db, monkeypatch):
    monkeypatch.setattr("hockeytui.analysis.lineups.line_rules.KEEPING_A_LINE", 100)
    library = Library(small_db)
    rate(library, dict.fromkeys(lines_of(build(library), "used")[-1], 1), 0.01)
    question = advice_of(library)
    assert question.advice.changes.empty
    assert lines_of(question.advice) == lines_of(question.advice, "used")
    assert next(question.findings()) == "No change is worth making."


def test_an_addition_is_kept_apart_from_rearranging(library):
    view = library.view(Filters())
    others = view.players.assign(net=ratings_of(view).net).query("team != 'ALD' and position == 'D'")
    star = others.nlargest(1, "net").iloc[0]
    plain = build(library)
    added = build(library, targets=(star["player_id"],))
    assert added.changes.equals(plain.changes)
    assert added.gains[:-1].equals(plain.gains)
    last = added.gains.iloc[-1]
    assert (last["gain_source"], last["skaters_in"]) == ("Additions", star["label"])
    assert last["lineup_gain"] == pytest.approx(added.gain.mean - plain.gain.mean)


def test_more_changes_gain_more_and_the_best_lineup_most(library):
    lineup = build(library)
    gains = lineup.changes["lineup_gain"].tolist()
    assert lineup.changes["changes"].tolist() == [1, 2, 3]
    assert [moves.count(";") for moves in lineup.changes["moves"]] == [0, 1, 2]
    assert 0 < gains[0] < gains[1] < gains[2] <= lineup.gain.mean + 1e-9


@pytest.mark.parametrize(
    "request_", [{"injured": ids(0, 2, 13, 14)}, {"forward_shares": (4, 3, 3), "defence_shares": (1, 1)}]
)
def test_a_smaller_roster_gets_fewer_lines(library, request_):
    best = build(library, **request_).table.query("lineup == 'best'")
    assert best["slot"].tolist() == ["F1", "F2", "F3", "D1", "D2"]
    assert best["ice_share_pct"].sum() == pytest.approx(200)


def test_chicago_s_absent_stars_are_named_and_left_out(real_db):
    view = Library(real_db("2013-14")).view(Filters())
    lineup = build_lineup(view, LineupRequest("CHI"))
    assert dict(lineup.absent[["short", "games_missed"]].to_numpy()) == {"Toews": 6, "Kane": 12}
    assert not lineup.table["line_name"].str.contains("Toews|Kane").any()
    back = build_lineup(view, LineupRequest("CHI", targets=tuple(lineup.absent["player_id"])))
    assert back.gains[:-1].equals(lineup.gains)
    assert back.gains["gain_source"].iloc[-1] == "Returns" and back.absent.empty
    toronto = build_lineup(view, LineupRequest("TOR")).table.query("lineup == 'used'")
    assert toronto["line_name"].iloc[0] == "van Riemsdyk + Bozak + Kessel"
    assert toronto["together_seconds"].min() > 10 * 60


@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        ({"pins": (ids(0, 13),)}, "change separately"),
        ({"pins": (ids(0, 1), ids(1, 2, 3))}, "3 forwards play together"),
        ({"pins": (ids(0, 2, 3),)}, "a centre on each"),
        ({"pins": (ids(1, 4, 7),)}, "a centre on each"),
        ({"pins": (ids(0, 1),), "injured": ids(0)}, "both pinned and injured"),
        ({"pins": (ids(0, 101),)}, "not on ALD's roster"),
        ({"injured": ids(*range(11))}, "2 forwards available, and one line needs 3"),
        ({"injured": ids(100)}, "did not dress"),
        ({"targets": ids(120)}, "goalie"),
    ],
)
def test_an_impossible_request_names_its_cause(library, request_, cause):
    with pytest.raises(QueryError, match=cause):
        build(library, **request_)


@pytest.mark.parametrize(
    ("shares", "cause"),
    [
        ({"forward_shares": (1, 1, 1, 1, 1)}, "4 ice-time shares"),
        ({"defence_shares": (1, float("nan"), 1)}, "3 ice-time shares"),
    ],
)
def test_impossible_shares_are_a_wrong_call(library, shares, cause):
    with pytest.raises(UsageError, match=cause):
        build(library, **shares)


def test_the_command(small_db, library, capsys):
    names = library.view(Filters()).players.set_index("player_id")["name"]
    winger, target = (names[player].split()[1] for player in ids(0, 101))
    run(small_db, "lineup", "ald", "--add", target, "--pin", f"{winger}+{target}", "--sides")
    output = capsys.readouterr().out
    assert any(winger in line and target in line for line in output.splitlines())
    assert "90% interval" in output
    assert main(["--db", str(small_db), "lineup", "XYZ"]) == 1
    assert "is not one team" in capsys.readouterr().err
