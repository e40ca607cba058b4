"""Times the real command, and adds up the memory of all its processes."""

import subprocess
import sys
import time
from contextlib import suppress
from typing import NamedTuple

import psutil

COMMAND = [sys.executable, "-m", "hockeytui"]


class Cost(NamedTuple):
    seconds: float
    megabytes: float

    def then(self, other):
        return Cost(self.seconds + other.seconds, max(self.megabytes, other.megabytes))

    def __str__(self):
        return f"{self.seconds:.1f} s, {self.megabytes:,.0f} MB"


def megabytes_of(process):
    total = 0
    with suppress(psutil.Error):
        for member in [process, *process.children(recursive=True)]:
            total += member.memory_info().rss
    return total / 1e6


def measure(db, *arguments):
    started, peak = time.perf_counter(), 0.0
    process = psutil.Popen(
        [*COMMAND, "--db", db, *arguments], stderr=subprocess.DEVNULL, stdout=subprocess.DEVNULL
    )
    while True:
        peak = max(peak, megabytes_of(process))
        with suppress(psutil.TimeoutExpired):
            assert process.wait(0.1) == 0, arguments
            return Cost(time.perf_counter() - started, peak)


def report(what, figure):
    print(f"  {what:<58}{figure}", flush=True)
