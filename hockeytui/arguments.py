"""Command-line flags that several commands share."""

from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterable
from dataclasses import fields
from typing import Any

from hockeytui.errors import UsageError
from hockeytui.filters import FILTER_FIELDS, Filters, flag_of
from models.errors import ModelError
from models.metrics import metric_names
from models.settings import Settings


def with_own_message(parse: Callable[[str], Any]) -> Callable[[str], Any]:
    def checked(text: str) -> Any:
        try:
            return parse(text)
        except ValueError as error:
            raise ArgumentTypeError(str(error)) from error

    return checked


def add_filters(parser: ArgumentParser, names: Iterable[str] = FILTER_FIELDS) -> None:
    """A flag that is not given leaves no attribute, so it may stand before or after a subcommand."""
    group = parser.add_argument_group("filters")
    for name in names:
        about = FILTER_FIELDS[name].metadata
        options: dict[str, Any] = {"action": "store_true"}
        if FILTER_FIELDS[name].default is not False:
            choices = metric_names() if name == "model" else about.get("choices")
            options = {
                "type": with_own_message(about["parse"]),
                "choices": choices,
                "metavar": about.get("metavar"),
            }
        group.add_argument(flag_of(name), dest=name, default=SUPPRESS, help=about["help"], **options)


def given_filters(args: Namespace) -> dict[str, Any]:
    return {name: value for name, value in vars(args).items() if name in FILTER_FIELDS}


def given_flags(args: Namespace) -> list[str]:
    """Those of the filters and settings."""
    settings = [f"--{one.metadata['flag']}" for one in fields(Settings) if one.name in args]
    return [*map(flag_of, given_filters(args)), *settings]


def filters_from(args: Namespace) -> Filters:
    filters = Filters(**given_filters(args))
    if filters.start and filters.end and filters.start > filters.end:
        raise UsageError(f"--from {filters.start} is after --to {filters.end}.")
    return filters


def add_settings(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("model settings (a season keeps them until they are changed again)")
    for setting in fields(Settings):
        about = setting.metadata
        group.add_argument(
            f"--{about['flag']}",
            dest=setting.name,
            default=SUPPRESS,
            choices=about["choices"] or None,
            metavar=None if about["choices"] else "VALUE",
            help=f"{about['help']} (default: {setting.default})",
        )


def settings_from(args: Namespace) -> dict[str, str]:
    """The settings that were given, checked."""
    changes = {one.name: getattr(args, one.name) for one in fields(Settings) if one.name in args}
    try:
        Settings().updated(changes)
    except ModelError as error:
        raise UsageError(str(error)) from error
    return changes
