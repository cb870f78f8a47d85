"""Reads [chapters], and finds the pictures that a definitions file names."""

import re
from pathlib import Path

from levelgen.definitions.extends import SHIPPED, Table
from levelgen.definitions.rules import SceneSource
from levelgen.definitions.values import FileFaults
from levelgen.support.errors import LevelgenError
from levelgen.support.package import bundled

PICTURE_TYPES = (".jpg", ".jpeg", ".png", ".svg", ".webp")


def chapters_in(tables: Table) -> dict[int, Table]:
    """Each chapter's keys, by its first level. A chapter may be written as just its name."""
    chapters = {}
    for key, chapter in tables.get("chapters", {}).items():
        if not re.fullmatch("[1-9][0-9]{0,5}", key):
            raise LevelgenError(f"'{key}' is not a level. Write a chapter as 21 = \"Meadow\".")
        chapters[int(key)] = {"name": chapter} if isinstance(chapter, str) else chapter
    return dict(sorted(chapters.items()))


def scenes_in(path: Path, tables: Table) -> dict[int, SceneSource]:
    faults, scenes = FileFaults(path), {}
    for first, chapter in chapters_in(tables).items():
        with faults.at(f"chapters, {first}, picture"):
            picture = find_picture(path, chapter["picture"]) if "picture" in chapter else None
            scenes[first] = SceneSource(picture, chapter.get("line"))
    faults.stop_if_any()
    return scenes


def find_picture(path: Path, name: str) -> Path:
    """Looks beside the file at `path`, and then among levelgen's own pictures."""
    if Path(name).suffix.lower() not in PICTURE_TYPES:
        raise LevelgenError(f"{name} is not one of {', '.join(PICTURE_TYPES)}.")
    for folder in (path.parent, SHIPPED, bundled("runtime") / "art"):
        if (folder / name).is_file():
            return folder / name
    raise LevelgenError(f"there is no {path.parent / name}. Put the picture there.")
