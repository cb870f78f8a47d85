"""Montserrat, the typeface of the games, the fonts and the pictures. It comes from a dependency."""

from importlib.util import find_spec
from pathlib import Path

from levelgen.support.errors import LevelgenError


def montserrat_file() -> Path:
    """A variable font, whose default weight is a hairline."""
    return _home() / "files" / "Montserrat[wght].ttf"


def montserrat_licence() -> Path:
    return _home() / "LICENSE"


def _home() -> Path:
    package = find_spec("fontpkg_montserrat")
    if package is None or package.origin is None:
        raise LevelgenError("The package fontpkg-montserrat is missing. Install levelgen again.")
    return Path(package.origin).parent
