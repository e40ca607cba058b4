import platform
import subprocess
import sys

import pytest

# Prints the megabytes that a process still has after a thread has filled and freed 100.
SCRIPT = """
import threading, psutil
{first}
before = psutil.Process().memory_info().rss
thread = threading.Thread(target=lambda: b"x" * 100_000_000)
thread.start()
thread.join()
print(round((psutil.Process().memory_info().rss - before) / 1e8) * 100)
"""


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="only glibc's allocator is set")
@pytest.mark.parametrize(
    ("first", "megabytes"),
    [
        ("from store.allocator import reuse_freed_memory; reuse_freed_memory()", 100),
        ("import hockeytui; hockeytui.open().path", 0),
    ],
    ids=["our own process", "a caller of the Python API"],
)
def test_freed_memory_is_kept_only_in_our_own_processes(first, megabytes):
    command = [sys.executable, "-c", SCRIPT.format(first=first)]
    assert int(subprocess.run(command, capture_output=True, check=True).stdout) == megabytes
