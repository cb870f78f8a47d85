"""Where the installed package keeps what it ships."""

from pathlib import Path

PACKAGE = Path(__file__).parents[1]


def bundled(name: str) -> Path:
    """A shipped file or folder (`runtime`, `atlas_specs`, ...), in a wheel or in the checkout."""
    in_wheel = PACKAGE / "_bundled"
    return (in_wheel if in_wheel.is_dir() else PACKAGE.parent) / name
