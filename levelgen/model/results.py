"""What the library's functions return."""

from dataclasses import dataclass
from pathlib import Path

from levelgen.model.fault import Fault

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


@dataclass(frozen=True)
class Findings:
    """Every fault as data, and the figures of each pack that could be read."""

    faults: list[Fault]
    figures: dict[str, Figures]
