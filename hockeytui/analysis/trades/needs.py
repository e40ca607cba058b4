"""What a team wants of a candidate."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from hockeytui.core.errors import UsageError

POSITIONS = ("any", "forwards", "defence", "goalies", "C", "L", "R")
SIDES = ("L", "R")
_MOST_MILLIONS = 100  # as in a file of salaries, an amount up to this is in millions


@dataclass(frozen=True)
class Need:
    position: str | None = None  # by default, that of whoever leaves
    shoots: str | None = None
    min_age: float | None = None
    max_age: float | None = None
    max_salary: float | None = None

    @classmethod
    def of(cls, given: Mapping[str, Any]) -> "Need":
        """From text or Python values, of which None and "" are no limit. Raises UsageError."""
        values = {name: value for name, value in given.items() if value not in (None, "")}
        for name, choices in (("position", POSITIONS), ("shoots", SIDES)):
            if name in values and values[name] not in choices:
                raise UsageError(f"{name}: {values[name]!r} is not one of {', '.join(choices)}.")
        for name in values.keys() - {"position", "shoots"}:
            values[name] = _amount(name, values[name])
        if values.get("max_salary", math.inf) <= _MOST_MILLIONS:
            values["max_salary"] = round(values["max_salary"] * 1e6)
        if values.get("min_age", 0) > values.get("max_age", math.inf):
            raise UsageError(f"min-age {values['min_age']:g} is above max-age {values['max_age']:g}.")
        return cls(**values)

    def in_words(self) -> list[str]:
        """Its limits, apart from the position."""
        limits = {
            "shoots {}": self.shoots,
            "aged {:g} or over": self.min_age,
            "aged {:g} or under": self.max_age,
            "paid at most {:,.0f}": self.max_salary,
        }
        return [words.format(value) for words, value in limits.items() if value is not None]


def _amount(name: str, value: Any) -> float:
    try:
        amount = float(value)
    except (TypeError, ValueError):
        amount = math.nan
    if not 0 <= amount < math.inf:
        raise UsageError(f"{name.replace('_', '-')}: {value!r} is not a plain number of 0 or more.")
    return amount
