"""What a designer can do with a workspace. The commands and the public library both call this.

Work is imported inside the methods that need it, so that `import levelgen` is instant.
"""

from levelgen.project.project import Project

__all__ = ["Project"]
