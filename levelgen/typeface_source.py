"""Montserrat, the typeface of the games, the fonts and the pictures. It comes from a dependency."""

from importlib.resources import files
from pathlib import Path


def montserrat_file() -> Path:
    """A variable font, whose default weight is a hairline."""
    return _home() / "files" / "Montserrat[wght].ttf"


def montserrat_licence() -> Path:
    return _home() / "LICENSE"


def _home() -> Path:
    return Path(str(files("fontpkg_montserrat")))
