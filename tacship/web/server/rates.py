"""Limits on how often one address or one device may do something."""

import time

_MOST_REMEMBERED = 1000


class RateLimit:
    """A token bucket for each key."""

    def __init__(self, burst: int, a_second: int) -> None:
        self._burst, self._a_second = burst, a_second
        self._buckets: dict[str, tuple[float, float]] = {}

    def allows(self, key: str) -> bool:
        now = time.monotonic()
        left, then = self._buckets.pop(key, (self._burst, now))
        left = min(left + (now - then) * self._a_second, self._burst)
        self._buckets[key] = (left - 1 if left >= 1 else left, now)
        if len(self._buckets) > _MOST_REMEMBERED:
            del self._buckets[next(iter(self._buckets))]
        return left >= 1
