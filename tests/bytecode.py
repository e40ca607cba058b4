"""An installed package comes compiled. A checkout may not, and each process would then compile it anew."""

import compileall
from pathlib import Path


def compile_the_source():
    for package in ("hockeytui", "models", "store"):
        compileall.compile_dir(Path(__file__).parents[1] / package, quiet=1)
