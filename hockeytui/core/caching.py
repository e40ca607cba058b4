"""A cache for results whose key is not the arguments that compute them."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from cachetools import LRUCache

T = TypeVar("T")


class ResultCache(LRUCache[Hashable, Any]):
    def get_or_compute(self, key: Hashable, compute: Callable[[], T]) -> T:
        if key not in self:
            self[key] = compute()
        result: T = self[key]
        return result
