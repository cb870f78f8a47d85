"""Where the installed package keeps what it ships, and a word database its text files."""

from pathlib import Path

PACKAGE = Path(__file__).parents[1]


def bundled(name: str) -> Path:
    """A shipped file or folder (`runtime`, `atlas_specs`, ...), in a wheel or in the checkout."""
    in_wheel = PACKAGE / "_bundled"
    return (in_wheel if in_wheel.is_dir() else PACKAGE.parent) / name


def edits_folder(database: Path) -> Path:
    """The text files that a word database is made from."""
    return database.with_name(f"{database.stem}_edits")
