"""Filters and settings as Python's keyword arguments, each under its flag's name."""

from collections.abc import Collection, Mapping
from dataclasses import fields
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
