"""Where skaters really play, which a listed position tells only roughly."""

from typing import NamedTuple

import numpy as np

from models.season import FIVE_ON_FIVE, UNBLOCKED, Season

_OWN_PLAYS = (*UNBLOCKED, "hit", "giveaway", "takeaway", "pass")
_LEAN_OF = {"L": -1.0, "R": 1.0}
_LISTED_LEAN = 0.25  # what to expect of a winger listed on a side, or of a defenceman who shoots from it
_SHOT_LEAN = 0.05  # and of any other forward, from his shot
_LISTING_WORTH = 40  # plays
_CLEAR_LEAN = 0.1
_CENTRE_FACEOFFS = 4  # a game
_RIVAL_CENTRE = 0.7  # of the faceoffs of the line's busiest taker


class Habits(NamedTuple):
    """Arrays of shape (P,)."""

    lean: np.ndarray  # from -1, always on the left, to +1, always on the right
    faceoffs: np.ndarray  # a game
    listed_centre: np.ndarray
    seconds: np.ndarray  # of ice time a game

    @property
    def side(self) -> np.ndarray:
        """L or R, or empty for whoever plays both or is not known to favour one."""
        return np.select([self.lean <= -_CLEAR_LEAN, self.lean >= _CLEAR_LEAN], ["L", "R"], "")

    @property
    def takes_faceoffs(self) -> np.ndarray:
        """As a centre does. Many who are listed as centres play on a wing."""
        return self.faceoffs >= _CENTRE_FACEOFFS


def habits_of(season: Season) -> Habits:
    listed_centre = (season.players["position"] == "C").to_numpy()
    games = np.maximum(np.bincount(season.appearances["player"], minlength=len(season.players)), 1)
    return Habits(_lean(season), _faceoffs(season) / games, listed_centre, _seconds(season) / games)


def left_to_right(line: np.ndarray, habits: Habits) -> list[int]:
    """Two or three players in the order in which they line up. Of three, the centre is in the middle."""
    players = [int(player) for player in line]
    middle = []
    if len(players) == 3:
        middle = [_centre_of(players, habits)]
    outside = [player for player in players if player not in middle]
    left, right = sorted(outside, key=lambda player: (habits.lean[player], player))
    return [left, *middle, right]


def _centre_of(line: list[int], habits: Habits) -> int:
    """Whoever takes the faceoffs. Where two do, it is the one with less ice time who moves to a wing."""
    most = habits.faceoffs[line].max()
    takers = [player for player in line if habits.faceoffs[player] >= _RIVAL_CENTRE * most]
    return max(takers, key=lambda player: (habits.listed_centre[player], habits.seconds[player]))


def _faceoffs(season: Season) -> np.ndarray:
    faceoffs = season.is_type("faceoff")
    takers = np.concatenate([season.events[role].to_numpy()[faceoffs] for role in ("player", "other")])
    return np.bincount(takers[takers >= 0], minlength=len(season.players))


def _seconds(season: Season) -> np.ndarray:
    by_unit = np.bincount(season.sides.unit, season.sides.seconds, len(season.units))
    members = season.unit_players
    return np.bincount(members["player"], by_unit[members["unit"]], len(season.players))


def _listed_lean(season: Season) -> np.ndarray:
    position = season.players["position"]
    by_wing = position.map(_LEAN_OF).to_numpy(float)
    by_shot = np.nan_to_num(season.players["shoots"].map(_LEAN_OF).to_numpy(float))
    without_wing = by_shot * np.where(position == "D", _LISTED_LEAN, _SHOT_LEAN)
    return np.where(np.isnan(by_wing), without_wing, by_wing * _LISTED_LEAN)


def _lean(season: Season) -> np.ndarray:
    """(plays on the right - plays on the left + k · listed lean) / (plays + k), at 5v5."""
    player = season.events["player"].to_numpy()
    across = season.events["y"].to_numpy()
    counted = season.is_type(*_OWN_PLAYS) & (season.event_strength == FIVE_ON_FIVE)
    counted &= (player >= 0) & ~np.isnan(across)
    n_players = len(season.players)
    plays = np.bincount(player[counted], minlength=n_players)
    balance = np.bincount(player[counted], np.sign(across[counted]), n_players)
    listed = _listed_lean(season)
    # Sources differ in which way y runs, so the league's listed sides decide. The NHL's runs to the left.
    towards_right = 1 if balance @ listed > 0 else -1
    return (towards_right * balance + _LISTING_WORTH * listed) / (plays + _LISTING_WORTH)
