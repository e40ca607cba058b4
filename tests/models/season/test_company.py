"""Skaters are letters here. Capitals defend."""

from string import ascii_letters

import numpy as np
import pytest

from models.season.company import Company, first_and_second, with_usual_linemates


def company(stints, missed=()):
    """From each unit's seconds. `missed` has a skater and a unit whose game he did not dress for."""
    on = np.array([[skater in unit for unit in stints] for skater in ascii_letters])
    dressed = np.array([[(skater, unit) not in missed for unit in stints] for skater in ascii_letters])
    return Company(np.arange(len(on)), on, dressed, np.array(list(stints.values()), float))


def units(stints, absent="", missed=()):
    defends = np.array([skater.isupper() for skater in ascii_letters])
    eligible = np.array([skater not in absent for skater in ascii_letters])
    found = first_and_second(company(stints, missed), defends, eligible)
    return ["".join(ascii_letters[skater] for skater in sorted(unit)) for unit in found]


def test_a_share_is_of_the_games_that_both_dressed_for():
    shares = company({"ab": 60, "ac": 20, "cd": 20}, missed=[("b", "ac"), ("b", "cd")]).shares()
    assert shares[0, :3] == pytest.approx([80 / 125, 60 / 85, 20 / 125])


def test_a_unit_is_of_those_who_play_most_though_other_five_were_together_longest():
    stints = {"abcdA": 50, "abceA": 40, "abcdB": 45, "abdeA": 30, "fghiB": 60}
    assert units(stints) == ["abcdA", "fghiB"]


def test_a_star_may_stay_out_with_both_units():
    assert units({"abcdA": 80, "aefgB": 40}) == ["abcdA", "aefgB"]


def test_two_defenders_who_share_a_place_do_not_lose_it_to_a_fifth_forward():
    stints = {"abcdA": 900, "efghB": 31, "efghC": 29, "efgiD": 27, "efhiE": 26, "eghiF": 25}
    assert units(stints)[1] == "efghB"


def test_an_absent_skaters_place_goes_to_his_stand_in():
    assert units({"abAB": 100, "acAB": 30, "deCD": 60}, absent="b") == ["acAB", "deCD"]


def test_a_regular_keeps_his_place_for_having_missed_games():
    stints = {"abAB": 100, "acAB": 120, "deCD": 1}
    assert units(stints) == ["acAB"]
    assert units(stints, missed=[("b", "acAB")]) == ["abAB"]


def test_units_are_of_the_size_that_was_played_and_no_time_makes_none():
    assert units({"abA": 50, "cdB": 40}) == ["abA", "cdB"]
    assert units({"abcdA": 0}) == []


@pytest.mark.parametrize(
    ("holders_share", "holders_seconds", "expected"),
    [(0.1, 900, [[3, 1], [2, 0]]), (0.3, 900, [[0, 1], [2, 3]]), (0.1, 1200, [[0, 1], [2, 3]])],
)
def test_a_guessed_skater_displaces_only_a_stand_in(holders_share, holders_seconds, expected):
    shares = np.zeros((4, 4))
    shares[0, 1] = holders_share
    shares[1, 3] = 0.2
    guessed = np.array([[False, False], [False, True]])
    seconds = np.array([holders_seconds, 1300, 600, 1100])
    assert with_usual_linemates(guessed, shares + shares.T, seconds).tolist() == expected


def test_a_guessed_centre_leaves_no_line_without_one():
    shares = np.zeros((6, 6))
    shares[4, [0, 1, 2]] = 0.2, 0.3, 0.1
    guessed = np.arange(6).reshape(2, 3) == 4
    seconds = np.array([600, 600, 600, 600, 900, 600])
    assert with_usual_linemates(guessed, shares + shares.T, seconds).tolist() == [[0, 4, 2], [3, 1, 5]]
