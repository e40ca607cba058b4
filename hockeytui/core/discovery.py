"""Tables, steps and terms are found by their files' names: `top_pairs_table.py` is the table `top-pairs`.

So adding one edits no list, and `--help` can name them all without importing pandas.
"""

from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType

_ANALYSIS = Path(__file__).parents[1] / "analysis"


@cache
def _modules(kind: str) -> dict[str, str]:
    return {
        file.stem.removesuffix(f"_{kind}").replace(
            "_", "-"
        ): f"hockeytui.analysis.{file.parent.name}.{file.stem}"
        for file in _ANALYSIS.glob(f"*/*_{kind}.py")
    }


def names_of(kind: str) -> list[str]:
    return sorted(_modules(kind))


def load(kind: str, name: str) -> ModuleType:
    return import_module(_modules(kind)[name])
