"""The flags of the filters and settings, which several commands share."""

from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterable
from dataclasses import fields
from typing import Any

from hockeytui.core.filters import FILTERS, flag_of
from models.settings import Settings

SETTING_FLAGS = {setting.name: f"--{setting.metadata['flag']}" for setting in fields(Settings)}
OPTION_FLAGS = {name: flag_of(name) for name in FILTERS} | SETTING_FLAGS


def with_own_message(parse: Callable[[str], Any]) -> Callable[[str], Any]:
    """argparse would replace a ValueError's message by the function's name."""

    def checked(text: str) -> Any:
        try:
            return parse(text)
        except ValueError as error:
            raise ArgumentTypeError(str(error)) from error

    return checked


def add_filters(parser: ArgumentParser, names: Iterable[str] = FILTERS) -> None:
    """A flag that is not given leaves no attribute, so it may stand before or after a command."""
    group = parser.add_argument_group("filters")
    for name in names:
        about = FILTERS[name]
        options: dict[str, Any] = {"action": "store_true"}
        if not about.is_switch:
            options = {
                "type": with_own_message(about.parse),
                "choices": about.choices or None,
                "metavar": about.metavar,
            }
        group.add_argument(flag_of(name), dest=name, default=SUPPRESS, help=about.help, **options)


def add_settings(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("model settings (a season keeps them only if they are given to `fit`)")
    for setting in fields(Settings):
        choices = setting.metadata["choices"]
        group.add_argument(
            SETTING_FLAGS[setting.name],
            dest=setting.name,
            default=SUPPRESS,
            choices=choices or None,
            metavar=None if choices else "VALUE",
            help=f"{setting.metadata['help']} (default: {setting.default})",
        )


def given_options(args: Namespace) -> dict[str, Any]:
    """The filters and settings that were given, as the keyword arguments of `Database`'s methods."""
    return {name: value for name, value in vars(args).items() if name in OPTION_FLAGS}
