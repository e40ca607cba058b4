"""What a user can change about a fit. Standard library only: the command line builds its flags from it."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any

from models.errors import ModelError

AUTO = "auto"


def _setting(default: object, flag: str, meaning: str, choices: tuple[str, ...] = ()) -> Any:
    return field(default=default, metadata={"flag": flag, "help": meaning, "choices": choices})


@dataclass(frozen=True)
class Settings:
    gamma: float = _setting(0.9, "gamma", "γ, the discount per event, above 0 and below 1")
    kernel_weight: float | str = _setting(
        AUTO,
        "lambda",
        "λ, the pull of IRL-DK's reward towards the rule reward; auto is 1, "
        "or on a feed with passes whatever predicts held-out games best",
    )
    sigma: float = _setting(1.0, "sigma", "σ, the width of IRL-DK's kernel")
    impact: str = _setting(
        "change",
        "impact",
        "what an action's Q is compared with: the value just before it, or its state's V",
        ("change", "advantage"),
    )
    regions: str = _setting(
        "six",
        "regions",
        "the paper's six regions of the rink, or finer ones with slot, circles and point",
        ("six", "fine"),
    )
    history: str = _setting("auto", "history", "how many plays an SI state remembers: a number, all or auto")
    target: str = _setting("goal", "target", "what SI rewards", ("goal", "shot", "power-play"))
    seed: int = _setting(0, "seed", "the seed of everything that is sampled")
    pool: str = _setting(
        "season",
        "pool",
        "learn rewards and values from each season alone, or from all of its league's together",
        ("season", "league"),
    )

    @property
    def chooses_pull(self) -> bool:
        return self.kernel_weight == AUTO

    @property
    def pull(self) -> float:
        """λ where it is not chosen from the games."""
        return 1.0 if self.chooses_pull else float(self.kernel_weight)

    def departures(self) -> str:
        """Those that are not the default, in words."""
        changed = [one.name for one in fields(self) if getattr(self, one.name) != one.default]
        return describe_settings({name: getattr(self, name) for name in changed})

    def __post_init__(self) -> None:
        is_number = re.fullmatch("0{0,3}[1-9][0-9]{0,2}", self.history) is not None
        is_history = is_number or self.history in ("all", "auto")
        checks = {
            "gamma must be above 0 and below 1": 0 < self.gamma < 1,
            "lambda must be 0 or more, and finite": 0 <= self.pull < math.inf,
            "sigma must be between 0.001 and 1000": 1e-3 <= self.sigma <= 1e3,
            "history must be a number from 1 to 999, all or auto": is_history,
            "seed must be from 0 to 4294967295": 0 <= self.seed < 2**32,
        }
        for setting in fields(self):
            if choices := setting.metadata["choices"]:
                checks[f"{setting.name} must be {' or '.join(choices)}"] = (
                    getattr(self, setting.name) in choices
                )
        for rule, holds in checks.items():
            if not holds:
                raise ModelError(f"{rule}.")

    def updated(self, changes: Mapping[str, Any]) -> "Settings":
        """A copy with changes, which may be given as text."""
        converted: dict[str, Any] = {}
        for setting in fields(self):
            if setting.name in changes:
                kind: type = type(getattr(self, setting.name))
                value = changes[setting.name]
                if setting.name == "kernel_weight":
                    kind = str if value == AUTO else float
                try:
                    converted[setting.name] = kind(value)
                except (ValueError, OverflowError) as error:
                    wanted = "a whole number" if kind is int else "a number"
                    raise ModelError(
                        f"{setting.metadata['flag']} must be {wanted}, not {value!r}."
                    ) from error
        return replace(self, **converted)


def describe_settings(values: Mapping[str, Any]) -> str:
    """Those of `values` that are settings, by their flags: `gamma 0.9, lambda 1.0`."""
    return ", ".join(
        f"{one.metadata['flag']} {values[one.name]}" for one in fields(Settings) if one.name in values
    )
