"""Builds the parser from the declarations of filters, settings, tables and commands."""

import pkgutil
from argparse import SUPPRESS, ArgumentParser
from collections.abc import Collection
from importlib import import_module
from pathlib import Path
from types import ModuleType

from hockeytui import __version__
from hockeytui.cli import commands
from hockeytui.cli.arguments import add_filters, add_settings
from hockeytui.cli.question_command import QuestionCommand
from hockeytui.core.table import DEFAULT_TABLES, table_names
from hockeytui.questions import COMMANDS
from hockeytui.reports import FORMATS


def all_commands() -> dict[str, ModuleType | QuestionCommand]:
    """The module `import_command` is the command `import`."""
    found: dict[str, ModuleType | QuestionCommand] = {name: QuestionCommand(name) for name in COMMANDS}
    for module in pkgutil.iter_modules(commands.__path__):
        found[module.name.removesuffix("_command")] = import_module(f"{commands.__name__}.{module.name}")
    return dict(sorted(found.items()))


def build_parser(words: Collection[str] | None = None) -> ArgumentParser:
    """Given the `words` to parse, only a command among them gets its arguments, which may load pandas."""
    common = ArgumentParser(add_help=False)
    where = "the database (default: $HOCKEYTUI_DB, or else hockeytui.db in your data folder)"
    common.add_argument("--db", type=Path, default=SUPPRESS, metavar="PATH", help=where)
    demo = "use a simulated league, kept in a database of its own"
    common.add_argument("--demo", action="store_true", default=SUPPRESS, help=demo)

    about = "Value ice hockey players and pairs. Without a command or --export, opens the app."
    parser = ArgumentParser("hockeytui", description=about, parents=[common], allow_abbrev=False)
    parser.add_argument("--version", action="version", version=f"hockeytui {__version__}")
    _add_export(parser)
    add_filters(parser)
    add_settings(parser)

    subparsers = parser.add_subparsers(dest="command", title="commands", metavar="COMMAND")
    for name, command in all_commands().items():
        own = subparsers.add_parser(
            name, help=command.HELP, description=command.HELP, parents=[common], allow_abbrev=False
        )
        if words is None or name in words:
            command.add_arguments(own)
    return parser


def _add_export(parser: ArgumentParser) -> None:
    export = parser.add_argument_group("export")
    export.add_argument(
        "--export", metavar="DIR", help="write a report to this folder, or with - to standard output"
    )
    export.add_argument(
        "--table",
        action="append",
        choices=table_names(),
        metavar="NAME",
        help=f"a table to write; repeatable (default: {', '.join(DEFAULT_TABLES)}). "
        f"The tables are {', '.join(table_names())}",
    )
    export.add_argument("--format", choices=FORMATS, help="the report's format (default: csv)")
