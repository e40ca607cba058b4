"""People's names as they are typed: in any letter case, and as `Kim Ek` or `Ek, Kim`."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

_SUFFIXES = frozenset({"jr", "sr", "ii", "iii", "iv"})


def given_name_first(name: str) -> str:
    """`Kim Ek` for `Ek, Kim`. Any other name stays as it is, and so does `Kim Ek, Jr.`."""
    parts = [part.strip() for part in name.split(",")]
    if len(parts) != 2 or not all(parts) or parts[1].rstrip(".").casefold() in _SUFFIXES:
        return name
    surname, given_name = parts
    return f"{given_name} {surname}"


@lru_cache(maxsize=8192)
def name_key(name: str) -> str:
    """What all the spellings of one name share."""
    return given_name_first(name).casefold()


def usual_spellings(names: Iterable[str | None]) -> dict[str, str]:
    """For each spelling, the one to use: in mixed case if there is such, and then the commonest."""
    counts = Counter(filter(None, names))
    best_first = sorted(counts, key=lambda name: (name.isupper() or name.islower(), -counts[name], name))
    usual: dict[str, str] = {}
    for name in best_first:
        usual.setdefault(name_key(name), name)
    return {name: usual[name_key(name)] for name in counts}
