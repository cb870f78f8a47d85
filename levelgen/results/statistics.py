"""How players fared on a pack's levels, and which words the game refused them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from math import sqrt
from pathlib import Path

Z_95 = 1.96  # standard deviations that hold 95% of a normal distribution


@dataclass(frozen=True)
class Tally:
    """Sums, so that tallies add up. `hints` is over `hinted` starts and `seconds` over `timed`."""

    starts: int = 0
    finishes: int = 0
    hints: float = 0
    hinted: int = 0
    seconds: float = 0
    timed: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.starts + other.starts,
            self.finishes + other.finishes,
            self.hints + other.hints,
            self.hinted + other.hinted,
            self.seconds + other.seconds,
            self.timed + other.timed,
        )

    @property
    def quit_rate(self) -> float:
        """A period can have more finishes than starts, since some began before it."""
        return max(1 - self.finishes / self.starts, 0) if self.starts else 0

    @property
    def quit_range(self) -> tuple[float, float]:
        """Wilson's 95% interval, which stays honest for small counts and for rates near zero."""
        if not self.starts:
            return 0, 1
        rate, pull = self.quit_rate, Z_95**2 / self.starts
        spread = Z_95 * sqrt(rate * (1 - rate) / self.starts + pull / self.starts / 4)
        least, most = ((rate + pull / 2 + side) / (1 + pull) for side in (-spread, spread))
        return max(least, 0), min(most, 1)


def total(tallies: Iterable[Tally]) -> Tally:
    return sum(tallies, Tally())


def quits_more(one: Tally, other: Tally) -> bool:
    """Whether Newcombe's 95% interval for the difference of the quit rates lies above zero."""
    below, above = one.quit_rate - one.quit_range[0], other.quit_range[1] - other.quit_rate
    return one.quit_rate - other.quit_rate > sqrt(below**2 + above**2)


@dataclass
class PlayerResults:
    """`variants` has each variant's tallies by level; that of no variant is named "".

    `boards` has each level's fingerprint at the import, and `sources` the imported files' hashes.
    `dismissed` are refused words that a designer has found to be no words.
    """

    variants: dict[str, dict[int, Tally]] = field(default_factory=dict)
    refused: Counter[str] = field(default_factory=Counter)
    boards: dict[int, str] = field(default_factory=dict)
    sources: list[str] = field(default_factory=list)
    dismissed: set[str] = field(default_factory=set)

    def count(self, variant: str, number: int, tally: Tally) -> None:
        levels = self.variants.setdefault(variant, {})
        levels[number] = levels[number] + tally if number in levels else tally

    def of_pack(self, name: str) -> dict[int, Tally]:
        """The pack's own tallies or, if every row names another variant, all of them pooled."""
        own = [variant for variant in self.variants if variant in ("", name)] or self.variants
        pooled = PlayerResults()
        for variant in own:
            for number, tally in self.variants[variant].items():
                pooled.count("", number, tally)
        return dict(sorted(pooled.variants.get("", {}).items()))


@dataclass(frozen=True)
class ResultsImport:
    """What one file held. `notes` say how it was read."""

    file: Path
    levels: int
    starts: int
    variants: list[str]
    refused_words: int
    notes: list[str]
