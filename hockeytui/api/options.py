"""A Python caller's arguments, checked as a command's flags are. A wrong one raises UsageError."""

import math
from collections.abc import Collection, Iterable, Mapping
from dataclasses import fields
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from hockeytui.core.errors import UsageError
from hockeytui.core.filters import FILTERS, Filters, flag_of
from models.errors import ModelError
from models.settings import Settings

SETTINGS = tuple(setting.name for setting in fields(Settings))
EVERYTHING = (*FILTERS, *SETTINGS)
_FLAGS = {name: flag_of(name).lstrip("-") for name in FILTERS}
_FLAGS |= {setting.name: setting.metadata["flag"] for setting in fields(Settings)}


class Options(NamedTuple):
    filters: Filters
    settings: dict[str, str]  # those that were given


def _keyword(flag: str) -> str:
    """`from_` and `lambda_` stand for the two flags that are Python's own words."""
    return flag.replace("-", "_").rstrip("_")


def read_options(given: Mapping[str, Any], allowed: Collection[str] = EVERYTHING) -> Options:
    """`allowed` names fields of Filters and Settings. Raises UsageError, with the choices."""
    keywords = {_keyword(_FLAGS[name]): name for name in allowed}
    values = {}
    for keyword, value in given.items():
        name = keyword if keyword in allowed else keywords.get(_keyword(keyword))
        if name is None:
            raise UsageError(f"{keyword!r} is not an option here. Choose from {', '.join(keywords)}.")
        if value is not None:
            values[name] = value
    settings = {name: str(value) for name, value in values.items() if name in SETTINGS}
    try:
        Settings().updated(settings)
    except ModelError as error:
        raise UsageError(str(error)) from error
    filters = Filters().updated({name: value for name, value in values.items() if name in FILTERS})
    return Options(filters, settings)


def switch(name: str, value: Any) -> bool:
    """Any text would otherwise count as True, even "no"."""
    if value is not None and str(value) not in ("True", "False", "1", "0"):
        raise UsageError(f"{name}: {value!r} is neither True nor False.")
    return str(value) in ("True", "1")


def one_or_several(given: Any) -> list[Any]:
    """For a flag that can be repeated."""
    if given is None:
        return []
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str | bytes) else [given]


def texts(given: Any) -> list[str]:
    """Names, of which an id may come as a number."""
    return [str(one) for one in one_or_several(given)]


def text(given: Any) -> str | None:
    return None if given is None else str(given)


def number(name: str, value: Any) -> float:
    try:
        if math.isfinite(float(value)):
            return float(value)
    except (TypeError, ValueError):
        pass
    raise UsageError(f"{name}: {value!r} is not a number.")


def count(name: str, value: Any) -> int | None:
    if value is None or (isinstance(value, int) and value > 0):
        return value
    raise UsageError(f"{name}: {value!r} is not a whole number above 0.")


def numbers(name: str, given: Any) -> tuple[float, ...]:
    """From a list, or from text with commas."""
    values = given.split(",") if isinstance(given, str) else one_or_several(given)
    return tuple(number(name, value) for value in values)


def path_of(name: str, value: Any) -> Path:
    if not isinstance(value, str | PathLike):
        raise UsageError(f"{name}: {value!r} is not a path.")
    return Path(value).expanduser()
