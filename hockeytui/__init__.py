"""Value ice hockey players and pairs. `hockeytui.open()` is the way in; docs/python.md describes it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from hockeytui.shadowing import refuse_hidden_packages

if TYPE_CHECKING:
    from collections.abc import Callable
    from os import PathLike

    from hockeytui.api.database import Database
    from store.errors import StoreError as DataError

__version__ = "0.2.0"
__all__ = ["DataError", "Database", "__version__", "open"]


def open(
    path: str | PathLike[str] | None = None,
    *,
    demo: bool = False,
    progress: bool | Callable[[str, int, int], None] = False,
) -> Database:
    """The database at `path`, or the usual one. With `demo`, the simulated league that is kept beside it.

    With `progress=True`, progress and warnings go to standard error. A function is told the stage, how much
    of it is done, and its total.
    """
    return _database_class()(path, demo=demo, progress=progress)


def _database_class() -> type[Database]:
    # Imported only now, since `hockeytui --help` must not wait for pandas.
    refuse_hidden_packages()
    from hockeytui.api.database import Database

    return Database


def __getattr__(name: str) -> Any:
    if name == "Database":
        return _database_class()
    if name == "DataError":
        refuse_hidden_packages()
        from store.errors import StoreError

        return StoreError
    raise AttributeError(f"module 'hockeytui' has no attribute {name!r}")
