"""Puts a staged folder in another's place."""

import ctypes
import os
import sys
from pathlib import Path

_CURRENT_FOLDER = -100  # AT_FDCWD
_EXCHANGE = 2  # RENAME_EXCHANGE on Linux, RENAME_SWAP on macOS


def swap_in(stage: Path, target: Path, aside: Path) -> None:
    """Afterwards the old content, if any, is at `stage` or at `aside`.

    Where the system cannot exchange two folders in one step, `target` is missing for a moment,
    and `restore` mends a crash in that moment.
    """
    if not target.exists():
        stage.rename(target)
    elif not _exchange(stage, target):
        target.rename(aside)
        stage.rename(target)


def restore(target: Path, aside: Path) -> None:
    if aside.exists() and not target.exists():
        aside.rename(target)


def _exchange(first: Path, second: Path) -> bool:
    if sys.platform == "win32":
        return False
    libc = ctypes.CDLL(None)
    one, other = os.fsencode(first), os.fsencode(second)
    if hasattr(libc, "renameat2"):
        return bool(libc.renameat2(_CURRENT_FOLDER, one, _CURRENT_FOLDER, other, _EXCHANGE) == 0)
    return hasattr(libc, "renamex_np") and bool(libc.renamex_np(one, other, _EXCHANGE) == 0)
