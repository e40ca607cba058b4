"""The command line. Commands import their libraries when they run, so that --help is instant."""

import io
import os
import re
import sys
from argparse import SUPPRESS, ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path

from hockeytui import __version__, interruption, plugins
from hockeytui.arguments import add_filters, add_settings, given_filters, given_flags, settings_from
from hockeytui.console import say
from hockeytui.errors import EXPECTED_ERRORS, HOW_TO_GET_GAMES, QueryError, UsageError
from hockeytui.paths import database_path
from hockeytui.reports import FORMATS
from hockeytui.tables import DEFAULT_TABLES, table_names
from store.garbage import rare_garbage_collection

FAILED, WRONG_CALL = 1, 2
_COMMANDS = "hockeytui.commands"
_BRING_GAMES = ("import", "fetch")


def build_parser() -> ArgumentParser:
    common = ArgumentParser(add_help=False)
    where = "the database (default: $HOCKEYTUI_DB, then your data folder)"
    common.add_argument("--db", type=Path, default=SUPPRESS, metavar="PATH", help=where)
    demo = "use a simulated league, kept in a database of its own"
    common.add_argument("--demo", action="store_true", default=SUPPRESS, help=demo)

    about = "Value ice hockey players and pairs. Without a command or --export, opens the app."
    parser = ArgumentParser("hockeytui", description=about, parents=[common], allow_abbrev=False)
    parser.add_argument("--version", action="version", version=f"hockeytui {__version__}")
    export = parser.add_argument_group("export")
    export.add_argument(
        "--export", metavar="DIR", help="write a report, fitting what is missing; - for stdout"
    )
    export.add_argument(
        "--table",
        action="append",
        choices=table_names(),
        metavar="NAME",
        help=f"repeatable: {', '.join(table_names())} (default: {', '.join(DEFAULT_TABLES)})",
    )
    export.add_argument("--format", choices=FORMATS, help="(default: csv)")
    add_filters(parser)
    add_settings(parser)

    commands = parser.add_subparsers(dest="command", title="commands", metavar="COMMAND")
    for name in plugins.names_in(_COMMANDS):
        command = plugins.load(_COMMANDS, name)
        own = commands.add_parser(
            name, help=command.HELP, description=command.HELP, parents=[common], allow_abbrev=False
        )
        command.add_arguments(own)
        own.set_defaults(usage=own.format_usage)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    args = build_parser().parse_args(argv)
    args.demo = getattr(args, "demo", False)
    args.db = database_path(getattr(args, "db", None), args.demo)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        status = _run(args)
        sys.stdout.flush()
        return status
    except EXPECTED_ERRORS as error:
        say(f"error: {error}")
        return WRONG_CALL if isinstance(error, UsageError) else FAILED
    except KeyboardInterrupt:
        say(interruption.MESSAGE)
        return interruption.STATUS
    except BrokenPipeError:
        # The reader has all it wants. Python would complain when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:
        say(f"error: {error.filename or 'the output'}: {error.strerror or error}.")
        return FAILED


def _run(args: Namespace) -> int:
    if args.command and args.export is not None:
        raise UsageError(f"--export is a command of its own. Run it after `hockeytui {args.command}`.")
    if args.export is None and (args.table or args.format):
        raise UsageError("--table and --format go with --export.")
    if args.command:
        takes = re.findall(r"--[\w-]+", args.usage())
        if ignored := [flag for flag in given_flags(args) if flag not in takes]:
            raise UsageError(f"`{args.command}` does not take {', '.join(ignored)}.")
    if args.demo and args.command in _BRING_GAMES:
        raise UsageError(f"The demo is kept apart from real games. Run `{args.command}` without --demo.")
    if args.command is None and args.export is None:
        return _open_app(args)
    with interruption.ending_on_ctrl_c(), rare_garbage_collection():
        return _run_headless(args)


def _run_headless(args: Namespace) -> int:
    from hockeytui.headless import prepare_demo, upgraded

    if args.db.exists() and args.command != "remove":
        args.db = upgraded(args.db, only_reading=args.command not in (*_BRING_GAMES, "fit"))
    if args.demo:
        prepare_demo(args.db)
    if args.command not in _BRING_GAMES and not args.db.exists():
        raise QueryError(f"{args.db} does not exist, so it has no games. {HOW_TO_GET_GAMES}")
    if args.command:
        return int(plugins.load(_COMMANDS, args.command).run(args))
    from hockeytui.export import run_export

    return run_export(args)


def _open_app(args: Namespace) -> int:
    changes = settings_from(args)
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise UsageError("The app needs a terminal. To write a report instead, use --export DIR.")
    from hockeytui.app.application import HockeyApp

    app = HockeyApp(args.db, demo=args.demo, filters=given_filters(args), settings=changes)
    app.run()
    return app.return_code or 0
