"""Counts how often a client asks for something, and refuses it past a limit."""

import ipaddress
from collections import Counter
from dataclasses import dataclass

from levelgen.server.refusal import too_many

MINUTE, HOUR = 60, 3600


@dataclass(frozen=True)
class Limit:
    what: str
    most: int
    seconds: int


class RateCounter:
    """Counts in fixed windows, so it holds only the keys of the current one."""

    def __init__(self, limit: Limit) -> None:
        self._limit = limit
        self._window = 0.0
        self._counts: Counter[object] = Counter()

    def spend(self, key: object, now: float) -> None:
        window, elapsed = divmod(now, self._limit.seconds)
        if window != self._window:
            self._window, self._counts = window, Counter()
        if self._counts[key] >= self._limit.most:
            raise too_many(self._limit.what, self._limit.seconds - elapsed)
        self._counts[key] += 1


def client_key(host: str) -> str:
    """One IPv6 subscriber has a whole /64 of addresses, and counts as one client."""
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
