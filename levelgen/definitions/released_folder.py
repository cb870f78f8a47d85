"""Tells a mistyped `paths.released` from a workspace that has not frozen yet."""

import difflib
import os
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path

from levelgen.model.listing import NAMED_PACKS
from levelgen.support.errors import LevelgenError
from levelgen.support.text_files import write_whole

FROZEN_MARK = ".levelgen-frozen"
DEFAULT_FOLDER = "released"
SEARCH_DEPTH = 3  # released files are kept near the top, and a game's tree can be huge
_TITLE = b"levelgen released, format"
_MARK_TEXT = (
    b"This workspace has released levels, so paths.released must lead to them. Commit this.\n"
)


def mark_frozen(root: Path, folder: Path) -> None:
    """A folder of the team's choosing may be where no search would find it."""
    if folder != root / DEFAULT_FOLDER and not (root / FROZEN_MARK).exists():
        write_whole(root / FROZEN_MARK, _MARK_TEXT)


def check_released_folder(settings: Path, folder: Path, out: Path, *, is_set: bool) -> None:
    root, is_marked = settings.parent, settings.with_name(FROZEN_MARK).exists()
    if not (is_set or is_marked) or _holds_released(folder):
        return
    advice = f"Correct paths.released in {settings}"
    if folder.exists() and not folder.is_dir():
        raise LevelgenError(f"{folder}: is not a folder. {advice}.")
    if folder.is_dir() and not any(folder.glob("[!.]*")):
        return
    advice += ". To release everything anew, make it an empty folder."
    if found := next(filter(_holds_released, _likely_folders(settings, folder, out)), None):
        raise LevelgenError(f"{folder}: has no released levels, but {found} has. {advice}")
    if is_marked:
        raise LevelgenError(
            f"{folder}: has no released levels, though {root / FROZEN_MARK} says that there "
            f"are some. {advice}"
        )


def _holds_released(folder: Path) -> bool:
    for path in chain(folder.glob("*.txt"), folder.glob(f"{NAMED_PACKS}/*.txt")):
        with suppress(OSError), path.open("rb") as file:
            if _TITLE in file.read(100).replace(b"\0", b""):
                return True
    return False


def _likely_folders(settings: Path, folder: Path, out: Path) -> Iterator[Path]:
    """Those of the workspace, but not of one inside it, and those that are spelled much like it."""
    for place, names, files in os.walk(settings.parent):
        here = Path(place)
        if here != settings.parent and settings.name in files:
            names.clear()
            continue
        yield here
        is_deep = len(here.relative_to(settings.parent).parts) >= SEARCH_DEPTH
        skipped = (out, here / "node_modules")
        names[:] = sorted(n for n in names if not (is_deep or n[0] == "." or here / n in skipped))
    for missing in (folder, *folder.parents):
        if not missing.exists() and missing.parent.is_dir():
            names = [path.name for path in missing.parent.glob("*")]
            for name in difflib.get_close_matches(missing.name, names, cutoff=0.7):
                yield missing.parent / name / folder.relative_to(missing)
