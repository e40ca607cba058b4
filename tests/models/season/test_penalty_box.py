import pytest

from models.season.penalty_ends import penalty_ends
from tests.models.plays import play, season_of, with_events


def home_seats(*plays):
    """When the home team's seats empty, after plays that are each (second, play)."""
    season = with_events(season_of(*(one for _, one in plays)), second=[float(second) for second, _ in plays])
    return [ends for ends in penalty_ends(season)[-1, 1].tolist() if ends > plays[-1][0]]


def foul(player, minutes=2, **more):
    return 100, play("penalty", player=player, home=int(player < 3), minutes=minutes, **more)


def conceded(second):
    return second, play("goal", home=0, player=3)


@pytest.mark.parametrize(
    ("plays", "seats"),
    [
        ([foul(0), foul(1)], [220, 220]),
        ([foul(0), foul(0)], [340]),
        ([foul(0), foul(0), conceded(130)], [250]),
        ([foul(0), foul(0), conceded(230)], []),
        ([foul(0), foul(0, 5), conceded(130)], [520]),
        ([foul(0), foul(0, 5), conceded(410)], []),
        ([foul(1), foul(0), foul(0), foul(3)], [340]),
        ([foul(0, 4), foul(3)], [220]),
        ([foul(0, 10, detail="match"), conceded(130)], [400]),
        ([foul(0, 15)], [400]),
        ([foul(0, 10)], []),
    ],
)
def test_who_serves_what(plays, seats):
    assert home_seats(*plays) == seats
