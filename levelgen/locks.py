"""Keeps two levelgen processes from changing one file or folder at once."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from levelgen.progress import SILENT, Progress


@contextmanager
def locked(path: Path, progress: Progress = SILENT) -> Iterator[None]:
    """Holds the folder that `path` is in. The system lets go when a process dies."""
    folder = path.resolve().parent
    if sys.platform == "win32":
        from filelock import FileLock

        with FileLock(folder / ".levelgen.lock"):
            yield
        return

    import fcntl

    # Locking the folder itself leaves no lock file among a game's assets.
    handle = os.open(folder, os.O_RDONLY)
    try:
        try:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            progress.note(f"{path}: waiting for another levelgen process")
            fcntl.flock(handle, fcntl.LOCK_EX)
        yield
    finally:
        os.close(handle)
