"""Makes the content of Word Connect games. What `__all__` lists is public; all else is internal."""

from levelgen.model.fault import Fault
from levelgen.model.level import Board, Level, Placement
from levelgen.model.outcomes import BuildResult
from levelgen.model.pack import Pack
from levelgen.project import Project
from levelgen.project.functions import draw_level, lay_out
from levelgen.support.errors import LevelgenError

__all__ = [
    "Board",
    "BuildResult",
    "Fault",
    "Level",
    "LevelgenError",
    "Pack",
    "Placement",
    "Project",
    "draw_level",
    "lay_out",
]
