"""Where skaters really play, which a listed position tells only roughly."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from models.season import FIVE_ON_FIVE, UNBLOCKED, Season
from models.season.on_ice import OnIce
from models.season.positions import FORWARDS, GROUPS, group_numbers
from models.season.rink import BLUE_LINE

_OWN_PLAYS = (*UNBLOCKED, "hit", "giveaway", "takeaway", "pass")
_LEAN_OF = {"L": -1.0, "R": 1.0}
_LISTED_LEAN = 0.25  # what to expect of a winger listed on a side, or of a defenceman who shoots from it
_SHOT_LEAN = 0.05  # and of any other forward, from his shot
_LISTING_WORTH = 40  # plays
_CLEAR_LEAN = 0.1
_CENTRE_FACEOFFS = 4  # a game
_RIVAL_CENTRE = 0.7  # of a linemate's faceoffs
_FULL_LINE = 3


class Habits(NamedTuple):
    """Arrays of shape (P,), but for the last."""

    group: np.ndarray  # index into GROUPS
    lean: np.ndarray  # from -1, always on the left, to +1, always on the right
    faceoffs: np.ndarray  # a game
    listed_centre: np.ndarray
    seconds: np.ndarray  # of ice time a game
    centring: np.ndarray  # (P, P) see `_centring`

    @property
    def side(self) -> np.ndarray:
        """L or R, or empty for whoever plays both or is not known to favour one."""
        return np.select([self.lean <= -_CLEAR_LEAN, self.lean >= _CLEAR_LEAN], ["L", "R"], "")

    @property
    def takes_faceoffs(self) -> np.ndarray:
        """As a centre does. Many who are listed as centres play on a wing."""
        return self.faceoffs >= _CENTRE_FACEOFFS

    def by_listing(self, sides: np.ndarray) -> "Habits":
        """With whoever has L or R in `sides` (P,) further to that side than anyone else."""
        return self._replace(lean=np.select([sides == "L", sides == "R"], [-1, 1], self.lean))


def habits_of(season: Season) -> Habits:
    games = np.maximum(np.bincount(season.appearances["player"], minlength=len(season.players)), 1)
    return Habits(
        group=group_numbers(season.players["position"]),
        lean=_lean(season),
        faceoffs=_faceoffs(season) / games,
        listed_centre=(season.players["position"] == "C").to_numpy(),
        seconds=_seconds(season) / games,
        centring=_centring(season, games),
    )


def in_playing_order(members: np.ndarray, habits: Habits) -> np.ndarray:
    """Each row of players (n, size) as a coach writes it: forwards first, and from left to right.

    Of three forwards, the centre is in the middle.
    """
    members = np.sort(members, axis=1)
    order = np.lexsort((habits.lean[members], habits.group[members]), axis=1)
    ordered = np.take_along_axis(members, order, axis=1)
    is_full = (habits.group[members] == GROUPS.index(FORWARDS)).sum(axis=1) == _FULL_LINE
    if is_full.any():
        ordered[is_full, :_FULL_LINE] = _around_the_centre(ordered[is_full, :_FULL_LINE], habits)
    return ordered


def _around_the_centre(trios: np.ndarray, habits: Habits) -> np.ndarray:
    """(n, 3) forwards from left to right, with the centre moved to the middle.

    That is whoever takes their faceoffs. Where two share them, it is the one who leaves a skater for each
    wing, or else is listed as a centre, or else has more ice time.
    """
    ways = trios[:, [[0, 1, 2], [1, 0, 2], [0, 2, 1]]]  # (n, ways, 3)
    left, centre, right = np.moveaxis(ways, 2, 0)

    def rivals(wing: np.ndarray) -> np.ndarray:
        return 1 * (habits.centring[centre, wing] >= _RIVAL_CENTRE * habits.centring[wing, centre])

    fills_the_wings = (habits.lean[left] < _CLEAR_LEAN) & (habits.lean[right] > -_CLEAR_LEAN)
    claims = (
        habits.seconds[centre],
        habits.listed_centre[centre],
        fills_the_wings,
        rivals(left) + rivals(right),
    )
    return ways[np.arange(len(trios)), np.lexsort(claims)[:, -1]]  # the last claim counts most


def _seconds(season: Season) -> np.ndarray:
    by_unit = np.bincount(season.sides.unit, season.sides.seconds, len(season.units))
    members = season.unit_players
    return np.bincount(members["player"], by_unit[members["unit"]], len(season.players))


def _faceoffs(season: Season) -> np.ndarray:
    faceoffs = season.is_type("faceoff")
    takers = np.concatenate([season.events[role].to_numpy()[faceoffs] for role in ("player", "other")])
    return np.bincount(takers[takers >= 0], minlength=len(season.players))


def _centring(season: Season, games: np.ndarray) -> np.ndarray:
    """(P, P) the faceoffs that one took with the other on the ice, and as many as he takes in one game.

    They are those of the neutral zone at 5v5, since a winger often takes the others, on his strong side.
    """
    in_an_end = np.abs(season.events["x"].to_numpy()) > BLUE_LINE
    counted = season.is_type("faceoff") & ~in_an_end & (season.event_strength == FIVE_ON_FIVE)
    rows = np.flatnonzero(counted & (season.event_side >= 0))
    side = season.event_side[rows]
    taker = np.concatenate([season.events[role].to_numpy()[rows] for role in ("player", "other")])
    unit = np.concatenate([season.sides.unit[side], season.sides.opponent_unit[side]])
    shape = len(season.players), len(season.units)
    taken = sparse.csr_array((np.ones((taker >= 0).sum()), (taker[taker >= 0], unit[taker >= 0])), shape)
    return (taken @ OnIce(season).players.T).toarray() + (taken.sum(axis=1) / games)[:, None]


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
