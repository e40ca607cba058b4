"""Runs what the arguments ask for, and turns its ending into an exit status.

Libraries are imported only once there is work, so that --help is instant.
"""

import atexit
import errno
import gc
import io
import os
import sys
from argparse import Namespace
from collections.abc import Sequence

import hockeytui
from hockeytui.cli import interruption
from hockeytui.cli.arguments import OPTION_FLAGS, SETTING_FLAGS, given_options
from hockeytui.cli.parser import all_commands, build_parser
from hockeytui.core.console import say
from hockeytui.core.errors import EXPECTED_ERRORS, UsageError
from hockeytui.core.paths import database_path
from models.errors import ModelError
from models.settings import Settings
from store.allocator import reuse_freed_memory
from store.importing.garbage import rare_garbage_collection

FAILED = 1
WRONG_CALL = 2


def run_command_line(argv: Sequence[str] | None) -> int:
    words = sys.argv[1:] if argv is None else argv
    args = build_parser(words).parse_args(words)
    args.demo = getattr(args, "demo", False)
    args.db = getattr(args, "db", None)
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
    except OSError as error:
        if _is_a_closed_pipe(error):
            # The reader has all it wants. Python would complain when it flushes at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 0
        say(f"error: {error.filename or 'the output'}: {error.strerror or error}.")
        return FAILED


def _is_a_closed_pipe(error: OSError) -> bool:
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or on_windows


def _run(args: Namespace) -> int:
    _refuse_stray_flags(args)
    if args.command is None and args.export is None:
        return _open_app(args)
    reuse_freed_memory()
    # Searching the libraries' objects for cycles, meanwhile and at exit, would add half to an export's time.
    atexit.register(gc.freeze)
    with interruption.ending_on_ctrl_c(), rare_garbage_collection():
        db = hockeytui.open(args.db, demo=args.demo, progress=True)
        if args.command:
            all_commands()[args.command].run(db, args)
        else:
            db.export(args.export, table=args.table, format=args.format or "csv", **given_options(args))
    return 0


def _refuse_stray_flags(args: Namespace) -> None:
    if args.command and args.export is not None:
        raise UsageError(f"--export is a command of its own. Run it after `hockeytui {args.command}`.")
    if args.export is None and (args.table or args.format):
        raise UsageError("--table and --format go with --export.")
    if args.command:
        takes = all_commands()[args.command].TAKES
        if ignored := [OPTION_FLAGS[name] for name in given_options(args) if name not in takes]:
            raise UsageError(f"`{args.command}` does not take {', '.join(ignored)}.")


def _open_app(args: Namespace) -> int:
    given = given_options(args)
    settings = {name: value for name, value in given.items() if name in SETTING_FLAGS}
    filters = {name: value for name, value in given.items() if name not in SETTING_FLAGS}
    try:
        Settings().updated(settings)
    except ModelError as error:
        raise UsageError(str(error)) from error
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise UsageError("The app needs a terminal. To write a report instead, use --export DIR.")
    from hockeytui.app.application import HockeyApp

    app = HockeyApp(database_path(args.db, args.demo), demo=args.demo, filters=filters, settings=settings)
    app.run()
    return app.return_code or 0
