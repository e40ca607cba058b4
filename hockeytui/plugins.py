"""Commands, tables and analyses are found by file: the module `top_pairs` answers to `top-pairs`."""

import importlib
import pkgutil
from functools import cache
from types import ModuleType


@cache
def _modules(package: str) -> dict[str, str]:
    found = pkgutil.iter_modules(importlib.import_module(package).__path__)
    return {module.name.rstrip("_").replace("_", "-"): module.name for module in found}


def names_in(package: str) -> list[str]:
    """Lists them without importing them."""
    return sorted(_modules(package))


def load(package: str, name: str) -> ModuleType:
    return importlib.import_module(f"{package}.{_modules(package)[name]}")
