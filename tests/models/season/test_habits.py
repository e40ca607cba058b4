import numpy as np
import pytest

from models.season.habits import Habits, in_playing_order


def habits(lean, centring, group=0, listed_centre=False, seconds=0):
    """Each takes as many faceoffs beside any linemate."""
    count = len(lean)
    return Habits(
        group=np.broadcast_to(group, count),
        lean=np.array(lean),
        faceoffs=np.zeros(count),
        listed_centre=np.broadcast_to(listed_centre, count),
        seconds=np.broadcast_to(seconds, count),
        centring=np.tile(np.array(centring, float)[:, None], count),
    )


def order(habits):
    return in_playing_order(np.arange(len(habits.lean))[None], habits)[0].tolist()


def test_a_unit_reads_left_wing_centre_right_wing_and_then_the_defence():
    assert order(habits([0.5, 0.3, -0.9, -0.5, -0.2], [0, 1, 15, 0, 2], [1, 0, 0, 1, 0])) == [4, 2, 1, 3, 0]
    assert order(habits([0.4, 0.1, -0.4, -0.1], [9, 0, 0, 0], [0, 1, 0, 1])) == [2, 0, 3, 1]


@pytest.mark.parametrize(
    ("evidence", "expected"),
    [
        ({"lean": [-0.2, -0.15, 0.2], "seconds": [0, 1, 2]}, [0, 1, 2]),
        ({"lean": [-0.2, 0, 0.05], "listed_centre": [False, False, True], "seconds": [0, 2, 1]}, [0, 2, 1]),
        ({"lean": [-0.2, 0, 0.05], "seconds": [3, 2, 1]}, [0, 1, 2]),
    ],
    ids=["sides", "listing", "ice time"],
)
def test_of_two_who_share_the_faceoffs_the_busier_taker_need_not_be_the_centre(evidence, expected):
    centring = [0, 0, 0]
    centring[expected[1]] = 8
    centring[expected[2]] = 10
    assert order(habits(centring=centring, **evidence)) == expected


def test_of_two_centres_it_is_the_one_who_takes_the_faceoffs_when_they_are_together():
    both = habits([-0.2, 0, 0], [0, 50, 90], seconds=[0, 1, 2])
    both.centring[1, 2] = 9
    both.centring[2, 1] = 3
    assert order(both) == [0, 1, 2]
