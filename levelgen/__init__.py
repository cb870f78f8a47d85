"""Makes the content of Word Connect games. What `__all__` lists is public; all else is internal."""

from levelgen.api import build_pack, check_pack, draw_level, lay_out, read_level
from levelgen.errors import LevelgenError
from levelgen.level import Board, Level, Placement
from levelgen.results import BuildResult, CheckResult

__all__ = [
    "Board",
    "BuildResult",
    "CheckResult",
    "Level",
    "LevelgenError",
    "Placement",
    "build_pack",
    "check_pack",
    "draw_level",
    "lay_out",
    "read_level",
]
