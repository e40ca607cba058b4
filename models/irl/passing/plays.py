"""A season's events as choices made with the puck, and the things that happen to players in between."""

from typing import NamedTuple

import numpy as np

from models.irl.passing import regions
from models.season import ATTEMPTS, REGULATION_PERIODS, Season
from models.season.rink import event_locations

# A choice is a pass to one of the regions, or else one of these three.
SHOOT, DUMP, CARRY = range(regions.COUNT, regions.COUNT + 3)
CHOICES = (*(f"pass to {name}" for name in regions.NAMES), "shoot", "dump", "carry")
# What a feed may call them. Any type not named here is an incident: it happens to a player.
_DUMPS = ("dump", "dump_in", "dump_out", "dump_in_out", "dumpin", "dumpout")
_CARRIES = ("carry", "zone_entry", "zone_exit")
# These rows describe a play that has a row of its own.
_REMARKS = (
    "reception", "pass1timer", "shot1timer", "dumpinagainst", "controlledentryagainst", "controlledbreakout",
)  # fmt: skip
NOBODY = 2 * regions.COUNT  # makes the next choice, as a goal or the end of the period comes first


class Plays(NamedTuple):
    """In order of play, and from the actor's side. Arrays have shape (N,)."""

    incidents: tuple[str, ...]
    event: np.ndarray  # row of the season's events
    game: np.ndarray
    sign: np.ndarray  # +1 for the home team, -1 for the visitor
    period: np.ndarray
    lead: np.ndarray
    manpower: np.ndarray  # -1, 0 or 1
    region: np.ndarray
    action: np.ndarray  # index into CHOICES + incidents
    success: np.ndarray  # a pass arrived, or a shot went in
    ends_episode: np.ndarray  # it is a goal, or the last play of its period
    next_region: np.ndarray  # of the next choice; plus R if it is the opponent's; or NOBODY

    @property
    def is_choice(self) -> np.ndarray:
        return self.action < len(CHOICES)

    @property
    def regulation(self) -> np.ndarray:
        """Overtime is valued with third-period states, but never fitted."""
        return self.period <= REGULATION_PERIODS

    def is_incident(self, name: str) -> np.ndarray:
        return np.array([action == name for action in CHOICES + self.incidents])[self.action]

    def where(self, keep: np.ndarray) -> "Plays":
        """The plays where `keep` (N,) holds, which must be whole periods."""
        return Plays(self.incidents, *(column[keep] for column in self[1:]))


def plays_of(season: Season) -> Plays:
    rows = np.flatnonzero(season.is_action & ~_is_remark(season))

    def column(name: str) -> np.ndarray:
        return season.events[name].to_numpy()[rows]

    def is_type(*types: str) -> np.ndarray:
        return season.is_type(*types)[rows]

    sign = season.actor_sign[rows]
    game = column("game")
    period = column("period")
    ends_episode = is_type("goal") | (game != np.roll(game, -1)) | (period != np.roll(period, -1))
    ends_episode[-1] = True
    # Where a feed leaves out a pass's end, the next play shows where the puck went and who had it.
    turn = np.where(ends_episode, 1, sign * np.roll(sign, -1))
    x, y = (values[rows] for values in event_locations(season))
    target_x = np.where(np.isnan(column("target_x")), turn * np.roll(x, -1), column("target_x"))
    target_y = np.where(np.isnan(column("target_y")), np.roll(y, -1), column("target_y"))
    arrived = np.where(column("completed") < 0, turn > 0, column("completed") > 0)

    region = regions.locate(x, y)
    # An entry is recorded on the line, or just past it; where a penalty was taken does not matter.
    region[is_type("zone_entry", "penalty")] = regions.FAR_NEUTRAL
    # From further out a shot is a dump, or a few empty-net goals would make it the best play there.
    shot = is_type(*ATTEMPTS) & (region >= regions.POINT)
    incidents, incident = _incidents(season, rows)
    action = np.select(
        [is_type("pass"), shot, is_type(*ATTEMPTS, *_DUMPS), is_type(*_CARRIES)],
        [regions.locate(target_x, target_y), SHOOT, DUMP, CARRY],
        len(CHOICES) + incident,
    ).astype("i2")

    advantage = season.home_advantage[rows]
    advantage = np.where(is_type("penalty"), np.roll(advantage, -1), advantage)  # the manpower that it causes
    return Plays(
        incidents,
        rows,
        game,
        sign,
        period,
        lead=column("home_lead") * sign,
        manpower=np.sign(advantage * sign),
        region=region,
        action=action,
        success=np.where(is_type("pass"), arrived, shot & is_type("goal")),
        ends_episode=ends_episode,
        next_region=_next_regions(region, sign, action < len(CHOICES), ends_episode),
    )


def _is_remark(season: Season) -> np.ndarray:
    """(E,) rows that repeat another. An entry is a carry unless the puck was dumped or passed in."""
    events = season.events
    same_player = events["player"] == events["player"].shift()
    let_go = same_player.to_numpy() & np.roll(season.is_type("pass", *_DUMPS), 1)
    not_carried = let_go | events["detail"].isin(["dumped", "played"]).to_numpy()
    return season.is_type(*_REMARKS) | (season.is_type("zone_entry", "zone_exit") & not_carried)


def _incidents(season: Season, rows: np.ndarray) -> tuple[tuple[str, ...], np.ndarray]:
    """The types that are no choice, and (N,) each row's index into them."""
    types = season.events["type"].iloc[rows].cat.remove_unused_categories()
    names = sorted(set(types.cat.categories) - {"pass", *ATTEMPTS, *_DUMPS, *_CARRIES})
    return tuple(names), types.cat.set_categories(names).cat.codes.to_numpy("i2")


def _next_regions(
    region: np.ndarray, sign: np.ndarray, is_choice: np.ndarray, ends_episode: np.ndarray
) -> np.ndarray:
    # The search for the next choice stops at an episode's last play too, which may be no choice.
    stops = np.flatnonzero(is_choice | ends_episode)
    passed = np.cumsum(is_choice | ends_episode)
    following = stops[np.minimum(passed, len(stops) - 1)]
    found = ~ends_episode & is_choice[following]
    return np.where(found, region[following] + regions.COUNT * (sign[following] != sign), NOBODY).astype("i1")
