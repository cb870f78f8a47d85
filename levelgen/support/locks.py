"""Keeps two levelgen processes, or threads, from changing one file or folder at once."""

import hashlib
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from levelgen.support.progress import SILENT, Progress


@contextmanager
def locked(path: Path, progress: Progress = SILENT) -> Iterator[None]:
    """Waits its turn for `path`. The system lets go when a process dies."""
    # A lock file outlives its lock, so it is kept away from a game's assets and from git.
    # On Windows and macOS, names that differ in case are one file, and so need one lock.
    name = hashlib.sha256(os.fsencode(str(path.resolve()).casefold())).hexdigest()[:24]
    file = Path(tempfile.gettempdir(), f"levelgen-{name}.lock")
    lock = FileLock(file, mode=0o666, is_singleton=True)
    try:
        held = lock.acquire(blocking=False)
    except Timeout:
        progress.waiting(f"{path}: waiting for another levelgen process")
        held = lock.acquire()
    with held:
        yield
