"""A season as every model sees it, whichever provider its games came from."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from models.penalty_box import MAJOR, minutes_short
from models.season.columns import COLUMNS, check_columns
from models.season.situations import N_SCORES, PER_TEAM_GAME, situation_of

UNBLOCKED = ("goal", "shot", "missed_shot")
ATTEMPTS = (*UNBLOCKED, "blocked_shot")
MARKERS = ("stoppage", "period_start", "period_end")
STRENGTHS = ("5v5", "pp", "sh", "other")
FIVE_ON_FIVE, POWER_PLAY, SHORT_HANDED, OTHER_STRENGTH = range(4)
OPPOSITE_STRENGTH = np.array([FIVE_ON_FIVE, SHORT_HANDED, POWER_PLAY, OTHER_STRENGTH], "i1")
REGULATION_PERIODS = 3
PERIOD = 1200  # seconds
_GOALIES_PULLED_FROM = 1020  # seconds into the last period, by a team that trails


class Sides(NamedTuple):
    """Every stint twice, from the home team's side and then from the visitor's. Arrays of shape (2S,)."""

    game: np.ndarray
    home: np.ndarray
    unit: np.ndarray
    opponent_unit: np.ndarray
    seconds: np.ndarray
    lead: np.ndarray
    strength: np.ndarray  # index into STRENGTHS


@dataclass(frozen=True, eq=False)
class Season:
    """Seven frames, whose columns are declared and explained in `columns.py`.

    Shapes, here and in the models: G games, P players, A appearances, E events, S stints and U units.
    """

    games: pd.DataFrame
    players: pd.DataFrame
    appearances: pd.DataFrame
    events: pd.DataFrame
    stints: pd.DataFrame
    units: pd.DataFrame
    unit_players: pd.DataFrame

    def __post_init__(self) -> None:
        for name in COLUMNS:
            check_columns(name, getattr(self, name))

    def is_type(self, *types: str) -> np.ndarray:
        """(E,) whether each event has one of these types. It is shared, and so read-only."""
        if types not in self._of_types:
            column = self.events["type"].cat
            found = column.categories.isin(types).take(column.codes.to_numpy())
            found.flags.writeable = False
            self._of_types[types] = found
        return self._of_types[types]

    def _column(self, name: str) -> np.ndarray:
        return self.events[name].to_numpy()

    def event_types(self) -> pd.Categorical:
        """(E,) each event's type."""
        return pd.Categorical(self.events["type"])

    @cached_property
    def _of_types(self) -> dict[tuple[str, ...], np.ndarray]:
        return {}

    @cached_property
    def has_ice_time(self) -> np.ndarray:
        """(G,) whether it is known who was on the ice."""
        return (self.games["toi_source"] != "").to_numpy()

    @property
    def records_passes(self) -> bool:
        return bool(self.is_type("pass").any())

    @cached_property
    def game_teams(self) -> np.ndarray:
        """(G, 2) the visitor, and the home team."""
        return self.games[["away", "home"]].to_numpy(object)

    @cached_property
    def is_action(self) -> np.ndarray:
        """(E,) whether a team did something, as opposed to a whistle."""
        return ~self.is_type(*MARKERS) & (self.events["home"].to_numpy() >= 0)

    @cached_property
    def is_shot_on_goal(self) -> np.ndarray:
        """(E,) saves and goals, but not a goal that nobody shot, such as an own goal."""
        return self.is_type("goal", "shot") & ~self.events["no_shot"].to_numpy()

    @property
    def elapsed(self) -> np.ndarray:
        """(E,) seconds since the opening faceoff."""
        return (self.events["period"].to_numpy(float) - 1) * PERIOD + self.events["second"].to_numpy(float)

    @cached_property
    def minutes_short(self) -> np.ndarray:
        """(E,) how long each penalty leaves its team short-handed: 2, 4, 5 or 0."""
        by_last_digit = np.array([minutes_short(digit) for digit in range(10)])
        minutes = by_last_digit[np.nan_to_num(self._column("minutes")).astype(int) % 10]
        minutes = np.where(self.events["detail"] == "match", MAJOR, minutes)
        return (minutes * (self.is_type("penalty") & self.is_action)).astype("i1")

    @cached_property
    def actor_sign(self) -> np.ndarray:
        """(E,) +1 for the home team's events, -1 for the visitor's, 0 for nobody's."""
        return np.array([-1, 1, 0], "i1")[self.events["home"].to_numpy()]

    @cached_property
    def home_advantage(self) -> np.ndarray:
        """(E,) home players minus visiting players, goalies included; 0 where unknown."""
        home = self._column("home_skaters") + self._column("home_goalie")
        away = self._column("away_skaters") + self._column("away_goalie")
        return (home - away).astype("i1")

    @cached_property
    def event_strength(self) -> np.ndarray:
        """(E,) index into STRENGTHS, from the acting team's side."""
        full = (self._column("home_skaters") == 5) & (self._column("away_skaters") == 5)
        full &= self._column("home_goalie") & self._column("away_goalie")
        full |= self._is_delayed_call()
        # The appended value answers for the stint -1.
        presumed = np.append(self.stints["goalie_presumed"], False)[self._column("stint")]
        return _strength(self.home_advantage * self.actor_sign, full & ~presumed)

    def _is_delayed_call(self) -> np.ndarray:
        """(E,) penalties taken at 5v5, but whistled once the fouled team had sent on a sixth skater."""
        by_home = self.actor_sign > 0
        own_skaters = np.where(by_home, self._column("home_skaters"), self._column("away_skaters"))
        fouled_skaters = np.where(by_home, self._column("away_skaters"), self._column("home_skaters"))
        extra_skater = (own_skaters == 5) & (fouled_skaters == 6) & (self.home_advantage == 0)
        late = (self._column("period") == REGULATION_PERIODS) & (
            self._column("second") > _GOALIES_PULLED_FROM
        )
        pulled_already = late & (self._column("home_lead") * self.actor_sign > 0)
        return self.is_type("penalty") & extra_skater & ~pulled_already

    @cached_property
    def sides(self) -> Sides:
        stints = self.stints
        home_unit = stints["home_unit"].to_numpy()
        away_unit = stints["away_unit"].to_numpy()
        size = np.bincount(self.unit_players["unit"], minlength=len(self.units)).astype("i1")
        home_goalie = stints["home_goalie"].to_numpy()
        away_goalie = stints["away_goalie"].to_numpy()
        advantage = size[home_unit] + home_goalie - size[away_unit] - away_goalie
        advantage = advantage * ~stints["false_advantage"].to_numpy()
        full = (size[home_unit] == 5) & (size[away_unit] == 5) & home_goalie & away_goalie
        full &= ~stints["goalie_presumed"].to_numpy()
        lead = stints["home_lead"].to_numpy()
        return Sides(
            game=np.tile(stints["game"].to_numpy(), 2),
            home=np.repeat([True, False], len(stints)),
            unit=np.concatenate([home_unit, away_unit], dtype=np.intp),  # the type that indexes fastest
            opponent_unit=np.concatenate([away_unit, home_unit]),
            seconds=np.tile(stints["seconds"].to_numpy("f8"), 2),
            lead=np.concatenate([lead, -lead]),
            strength=np.concatenate([_strength(advantage, full), _strength(-advantage, full)]),
        )

    @cached_property
    def event_side(self) -> np.ndarray:
        """(E,) the row of `sides` that holds the acting team's skaters; -1 where they are unknown."""
        stint = self.events["stint"].to_numpy()
        home = self.events["home"].to_numpy()
        side = stint + (home == 0) * len(self.stints)  # the visitors' rows follow the home teams'
        return np.where((stint < 0) | (home < 0), -1, side)

    @property
    def n_situations(self) -> int:
        return 2 * len(self.games) * PER_TEAM_GAME

    @cached_property
    def side_situation(self) -> np.ndarray:
        """(2S,) see `situations.py`."""
        sides = self.sides
        return situation_of(sides.game, sides.home, sides.strength, sides.lead)

    @cached_property
    def event_situation(self) -> np.ndarray:
        """(E,) the acting team's. It has no meaning for an event that is not an action."""
        lead = self.events["home_lead"].to_numpy() * self.actor_sign
        return situation_of(self.events["game"].to_numpy(), self.actor_sign > 0, self.event_strength, lead)

    @cached_property
    def opposite_situation(self) -> np.ndarray:
        """(24G,) each situation as the opponent sees it."""
        situations = np.arange(self.n_situations, dtype="i4").reshape(-1, 2, len(STRENGTHS), N_SCORES)
        return situations[:, ::-1, OPPOSITE_STRENGTH, ::-1].ravel()

    @cached_property
    def appearance_team(self) -> np.ndarray:
        """(A,) the team that each appearance was for."""
        return self.game_teams[self.appearances["game"].to_numpy(), self.appearances["home"].to_numpy("i1")]

    def only_games(self, keep: np.ndarray) -> "Season":
        """The games where `keep` (G,) holds, renumbered. Players and units keep their numbers."""
        game_number = (np.cumsum(keep) - 1).astype("i4")

        def rows_of(frame: pd.DataFrame) -> pd.DataFrame:
            kept = frame[keep[frame["game"]]].reset_index(drop=True)
            return kept.assign(game=game_number[kept["game"]])

        events = rows_of(self.events)
        stint_number = np.append(np.cumsum(keep[self.stints["game"]]) - 1, [-1]).astype("i4")
        return replace(
            self,
            games=self.games[keep].reset_index(drop=True),
            appearances=rows_of(self.appearances),
            events=events.assign(stint=stint_number[events["stint"]]),
            stints=rows_of(self.stints),
        )


def _strength(advantage: np.ndarray, five_on_five: np.ndarray) -> np.ndarray:
    """Goalies count as players, so pulling one gives no power play."""
    conditions = [five_on_five, advantage > 0, advantage < 0]
    return np.select(conditions, [FIVE_ON_FIVE, POWER_PLAY, SHORT_HANDED], OTHER_STRENGTH).astype("i1")
