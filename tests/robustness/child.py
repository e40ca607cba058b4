"""hockeytui as a process that meets a fault on cue: `child.py FAULTS_AS_JSON ARGUMENT...`."""

import itertools
import json
import os
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path


def signal_at(count, number):
    """A function whose call number `count`, from 0, signals this process."""
    calls = itertools.count()

    def tick():
        if next(calls) == count:
            os.kill(os.getpid(), number)
            time.sleep(10)

    return tick


def _before_each_statement(call):
    """Of those within a transaction."""
    from sqlite_utils import Database

    execute = Database.execute

    def announced(db, sql, *args):
        if db.conn.in_transaction:
            call(sql)
        return execute(db, sql, *args)

    Database.execute = announced


def at_statement(count, number):
    tick = signal_at(count, number)
    _before_each_statement(lambda _: tick())


def list_statements(file):
    """One line for each that `at_statement` would count."""

    def note(sql):
        with Path(file).open("a", encoding="utf-8") as listing:
            print(*sql.split(), file=listing)

    _before_each_statement(note)


def at_file_step(count, number):
    tick = signal_at(count, number)
    sys.addaudithook(
        lambda event, args: event in ("open", "os.rename") and ".part" in str(args[0]) and tick()
    )


def inside_http_lock(count):
    """Ctrl+C between the taking of the connection pool's lock and the block that would release it."""
    from httpcore._synchronization import ThreadLock

    tick, enter = signal_at(count, signal.SIGINT), ThreadLock.__enter__
    ThreadLock.__enter__ = lambda lock: (enter(lock), tick())[0]


def ctrl_c_is_caught_by_a_library(and_then):
    import store.importing.importer

    def import_paths(*_):
        with suppress(KeyboardInterrupt):
            signal_at(0, signal.SIGINT)()
        if and_then == "fails":
            raise ImportError("initialisation failed")
        time.sleep(600)

    store.importing.importer.import_paths = import_paths


def file_size_limit(size):
    import resource

    sys.dont_write_bytecode = True  # Python would keep a .pyc that the limit has cut short
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def with_workers():
    """However small the files."""
    import store.importing.importer

    store.importing.importer._worth_a_pool = lambda _: True


def wait_for_input():
    """So that several processes, their libraries loaded, can start at the same moment."""
    import store.importing.importer  # noqa: F401

    print("ready", flush=True)
    sys.stdin.read()


if __name__ == "__main__":
    # Tests that run in a shell's background would pass on its deafness to Ctrl+C.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    for fault, arguments in json.loads(sys.argv[1]).items():
        globals()[fault](*arguments)
    from hockeytui.cli import main

    sys.exit(main(sys.argv[2:]))
