"""What the library's functions return."""

from dataclasses import dataclass
from pathlib import Path

Figures = dict[str, float | None]


@dataclass(frozen=True)
class BuildResult:
    """`repairs` has a sentence for each released level or daily word that had to change."""

    folder: Path
    figures: Figures
    repairs: list[str]


@dataclass(frozen=True)
class CheckResult:
    """One sentence for each fault, and the figures of each language that could be read."""

    faults: list[str]
    figures: dict[str, Figures]
