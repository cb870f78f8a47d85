"""Where the installed package keeps what it ships, and a word database its text files."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).parents[1]


def bundled(name: str) -> Path:
    """A shipped file or folder (`runtime`, `atlas_specs`, ...), in a wheel or in the checkout."""
    in_wheel = PACKAGE / "_bundled"
    return (in_wheel if in_wheel.is_dir() else PACKAGE.parent) / name


@cache
def further_languages() -> dict[str, Path]:
    """The shipped languages that a workspace takes only when asked, each with its folder.

    A folder has the definitions file, the packs and the words, so an unused one costs nothing.
    """
    return {file.parent.name: file.parent for file in sorted(bundled("languages").glob("*/*.xz"))}


def unused_languages(in_use: Iterable[str]) -> set[str]:
    """The further languages whose menus no language in use shows. de-AT shows those of de."""
    used = {part for code in in_use for part in (code, re.split("[-_]", code)[0])}
    return further_languages().keys() - used


def edits_folder(database: Path) -> Path:
    """The text files that a word database is made from."""
    return database.with_name(f"{database.stem}_edits")
