"""The site that a running server answers from: the last one that could be loaded."""

import logging
import threading
import time
from collections.abc import Callable

from levelgen.publish.site import Site
from levelgen.support.errors import LevelgenError

# Looking for changes takes milliseconds, and a visit asks for a hundred files.
LOOK_EVERY_SECONDS = 1
log = logging.getLogger(__name__)


class LiveSite:
    """Loads the site again whenever `stamp` changes, and keeps the old one if `load` refuses."""

    def __init__(self, load: Callable[[], Site], stamp: Callable[[], object]) -> None:
        self._load, self._take_stamp = load, stamp
        self._stamp, self._site = stamp(), load()
        self._lock, self._next_look = threading.Lock(), 0.0

    def current(self, *, look_now: bool = False) -> Site:
        """While one request loads a new site, the others are answered from the old one."""
        is_due = look_now or time.monotonic() >= self._next_look
        if is_due and self._lock.acquire(blocking=False):
            try:
                self._look()
            finally:
                self._next_look = time.monotonic() + LOOK_EVERY_SECONDS
                self._lock.release()
        return self._site

    def _look(self) -> None:
        stamp = self._take_stamp()
        if stamp == self._stamp:
            return
        self._stamp = stamp
        try:
            self._site = self._load()
        except (LevelgenError, OSError) as error:
            log.error("Players still get the last version that passed.\n%s", error)
