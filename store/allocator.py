"""How a process of ours that does one job and ends uses the C library's allocator."""

import ctypes
import sys

# The parameters of glibc's mallopt, from malloc.h.
_TRIM_THRESHOLD = -1
_MMAP_MAX = -4
_ARENA_MAX = -8
_NEVER = -1


def reuse_freed_memory() -> None:
    """Keep one heap for all threads, and never shrink it. Call this before any thread starts.

    Otherwise glibc gives each large array fresh pages, which are slow to fault in, and peaks higher.
    Without this, a season from raw files to a report takes about a fifth longer, and 0.1 GB more.
    It lasts as long as the process, so neither the app nor the Python API's caller gets it.
    """
    if sys.platform == "linux" and hasattr(libc := ctypes.CDLL(None), "mallopt"):
        libc.mallopt(_ARENA_MAX, 1)
        libc.mallopt(_MMAP_MAX, 0)
        libc.mallopt(_TRIM_THRESHOLD, _NEVER)
