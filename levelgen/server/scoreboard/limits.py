"""How much one client, name or profile may ask for."""

import ipaddress
from collections import Counter
from dataclasses import dataclass

from levelgen.server.scoreboard.refusal import too_many

MINUTE, HOUR = 60, 3600
MAX_BODY_BYTES = 1024
BODY_SECONDS = 10
# A further recovery signs out the device that has been signed in the longest.
MAX_DEVICES = 10


@dataclass(frozen=True)
class Limit:
    what: str
    most: int
    seconds: int


# Counted in memory.
REQUESTS = Limit("requests from this client", 600, MINUTE)
ROUNDS = Limit("rounds for this profile", 120, MINUTE)
# Counted in the scoreboard's file, so that a restart gives no fresh tries.
NEW_PROFILES = Limit("new profiles from this client", 30, HOUR)
CLIENT_RECOVERIES = Limit("failed recoveries from this client", 20, HOUR)
NAME_RECOVERIES = Limit("failed recoveries of this name", 5, HOUR)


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
