"""A fictional league, and the truth about its players. Effects are in goals per 60 at 5v5."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

# Invented places: Aldermoor, Brinehaven, Coldharbour Bay, Dunmarrow, and so on.
_TEAM_CODES = ("ALD", "BRH", "CHB", "DUN", "EMB", "FRO", "GLE", "HOL", "IRO", "JUN", "KES", "LAR")
_GIVEN = (
    "Aro",
    "Bex",
    "Cado",
    "Dov",
    "Eiro",
    "Fenn",
    "Garo",
    "Hux",
    "Ivo",
    "Jorn",
    "Kip",
    "Léo",
    "Nils",
    "Oz",
)
_STEMS = (
    "Ander", "Brask", "Corv", "Drum", "Elv", "Fjäll", "Grim", "Hask", "Isk", "Jarn", "Kvist", "Lumm", "Morr",
    "Nyx", "Ørn", "Pell", "Quill", "Rusk", "Snö", "Tarn", "Umb", "Vell", "Wint", "Zarn",
)  # fmt: skip
_ENDINGS = (
    "abeck",
    "ovane",
    "iquist",
    "amore",
    "elund",
    "ikoff",
    "uvier",
    "ersby",
    "ahlo",
    "enzo",
    "owick",
    "ûre",
)
# Four lines and a spare, three pairs and a spare, two goalies.
_POSITIONS = "LCR" * 4 + "C" + "D" * 7 + "GG"
FIRST_ID = 9_000_001


@dataclass(frozen=True)
class LeagueSpec:
    teams: int = 8  # an even number, up to 12
    games_per_team: int = 56
    start_year: int = 2030
    seed: int = 1
    skill_sd: float = 0.12  # of offence, and of defence
    finishing_sd: float = 0.0  # of what a forward adds by making attempts count; two thirds for defence
    chemistry_sd: float = 0.0  # of every pair of teammates
    planted_chemistry: float = 1.5  # of one pair of forwards on every other team

    @property
    def games(self) -> int:
        return self.teams // 2 * self.games_per_team


# Of the league with passes. It plays a year earlier, so that the demo opens on the other.
PASSING_SPEC = LeagueSpec(teams=4, games_per_team=12, start_year=2029, seed=2, planted_chemistry=0)


@dataclass(frozen=True, eq=False)
class Player:
    id: int
    name: str
    team: str
    position: str
    number: int
    shoots: str
    offence: float  # added to his team's goals
    defence: float  # taken from the opponent's
    shooting: float  # relative share of his unit's attempts
    finishing: float  # added to his team's goals, without any more attempts


@dataclass(frozen=True)
class DemoLeague:
    spec: LeagueSpec
    rosters: dict[str, list[Player]]  # in the coach's order
    chemistry: dict[tuple[int, int], float]  # (lower id, higher id) -> added to the goal difference
    planted: list[tuple[int, int]]

    @property
    def players(self) -> list[Player]:
        return [player for roster in self.rosters.values() for player in roster]


def make_league(spec: LeagueSpec) -> DemoLeague:
    """The same players for the same seed, whatever the year."""
    random = np.random.default_rng(spec.seed)
    surnames = iter(random.permutation([stem + ending for stem in _STEMS for ending in _ENDINGS]).tolist())
    finishers = np.random.default_rng([spec.seed, 1])
    rosters = {}
    chemistry = {}
    planted = []
    for index, team in enumerate(_TEAM_CODES[: spec.teams]):
        skills = random.normal(0, spec.skill_sd, (len(_POSITIONS), 2))
        # Coaches rank their players, though not perfectly.
        judged = skills.sum(axis=1) + random.normal(0, spec.skill_sd, len(skills))
        for group in (slice(0, 13), slice(13, 20)):
            skills[group] = skills[group][np.argsort(-judged[group])]
        skills[20:] = 0
        numbers = random.permutation(np.arange(2, 99))
        roster = rosters[team] = [
            Player(
                FIRST_ID + 100 * index + slot,
                f"{random.choice(_GIVEN)} {next(surnames)}",
                team,
                position,
                int(numbers[slot]),
                "LR"[(slot + 1) % 2] if position == "D" else str(random.choice(["L", "R"])),
                float(skills[slot, 0]),
                float(skills[slot, 1]),
                float(np.exp(random.normal(2 * skills[slot, 0], 0.2))) * (0.75 if position == "D" else 1),
                float(finishers.normal(0, spec.finishing_sd * {"D": 2 / 3, "G": 0}.get(position, 1))),
            )
            for slot, position in enumerate(_POSITIONS)
        ]
        for one, other in combinations(roster[:20], 2):
            chemistry[one.id, other.id] = float(random.normal(0, spec.chemistry_sd))
        if spec.planted_chemistry and index % 2 == 0:
            planted.append((roster[0].id, roster[1].id))
            chemistry[planted[-1]] += spec.planted_chemistry
    return DemoLeague(spec, rosters, chemistry, planted)
