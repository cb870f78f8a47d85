"""What a designer can do with a workspace. The commands and the public library both call this.

`project.py` is the public face. To follow a build from its inputs to its files, read `build.py`.
"""

from levelgen.project.project import Project

__all__ = ["Project"]
