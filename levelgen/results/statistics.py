"""How players fared on a pack's levels, and which words the game refused them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from math import sqrt
from pathlib import Path
from typing import NamedTuple

Z_95 = 1.96  # standard deviations that hold 95% of a normal distribution


class Outcome(NamedTuple):
    """How players fared. The true quit rate likely lies from `least` to `most`."""

    starts: int
    quit_rate: float
    least: float
    most: float
    hints: float | None
    seconds: float | None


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

    def since(self, earlier: "Tally") -> "Tally":
        """Returns what came after an earlier total, with hints and time only if both have them."""
        starts = max(self.starts - earlier.starts, 0)
        finishes = max(self.finishes - earlier.finishes, 0)
        hints, hinted = self.hints - earlier.hints, self.hinted - earlier.hinted
        if hints < 0 or not 0 < hinted <= max(starts, finishes):
            hints = hinted = 0
        seconds, timed = self.seconds - earlier.seconds, self.timed - earlier.timed
        if seconds <= 0 or not 0 < timed <= finishes:
            seconds = timed = 0
        return Tally(starts, finishes, hints, hinted, seconds, timed)

    @property
    def quit_rate(self) -> float:
        """A period can have more finishes than starts, since some began before it."""
        return max(1 - self.finishes / self.starts, 0) if self.starts else 0

    @property
    def quit_range(self) -> tuple[float, float]:
        return wilson(self.quit_rate, self.starts)

    @property
    def outcome(self) -> Outcome:
        hints = self.hints / self.hinted if self.hinted else None
        seconds = self.seconds / self.timed if self.timed else None
        return Outcome(self.starts, self.quit_rate, *self.quit_range, hints, seconds)


def wilson(rate: float, starts: float) -> tuple[float, float]:
    """Returns Wilson's 95% interval, which stays honest for small counts and rates near zero."""
    if not starts:
        return 0, 1
    pull = Z_95**2 / starts
    spread = Z_95 * sqrt(rate * (1 - rate) / starts + pull / starts / 4)
    least, most = ((rate + pull / 2 + side) / (1 + pull) for side in (-spread, spread))
    return max(least, 0), min(most, 1)


def total(tallies: Iterable[Tally]) -> Tally:
    return sum(tallies, Tally())


def quits_more(one: Outcome, other: Outcome) -> bool:
    """Says whether Newcombe's 95% interval for the difference in quits lies above zero."""
    below, above = one.quit_rate - one.least, other.most - other.quit_rate
    return one.quit_rate - other.quit_rate > sqrt(below**2 + above**2)


class Place(NamedTuple):
    """A level's number, and the id of the board that was played there, or "" if it is unknown."""

    number: int
    board: str = ""


Tallies = dict[Place, Tally]


@dataclass
class PlayerResults:
    """`variants` has each variant's tallies; the pack's own are named "".

    `sources` identify the imported files, and `dismissed` are refused words that a designer has
    found to be no words.
    """

    variants: dict[str, Tallies] = field(default_factory=dict)
    refused: Counter[str] = field(default_factory=Counter)
    sources: set[str] = field(default_factory=set)
    dismissed: set[str] = field(default_factory=set)

    def __bool__(self) -> bool:
        return bool(self.variants or self.refused)

    def name_of(self, variant: str) -> str:
        """Control and control are one variant, which keeps the spelling that came first."""
        if variant in self.variants:
            return variant
        return next((v for v in self.variants if v.casefold() == variant.casefold()), variant)

    def tallies_of(self, variant: str) -> Tallies:
        return self.variants.get(self.name_of(variant), {})

    def count(self, variant: str, place: Place, tally: Tally) -> None:
        tallies = self.variants.setdefault(self.name_of(variant), {})
        tallies[place] = tallies[place] + tally if place in tallies else tally

    def add(self, other: "PlayerResults") -> None:
        for variant, tallies in other.variants.items():
            for place, tally in tallies.items():
                self.count(variant, place, tally)
        self.refused.update(other.refused)

    def of_pack(self) -> Tallies:
        """Returns the pack's own tallies or, if every row names a variant, all of them pooled."""
        if "" in self.variants:
            return self.variants[""]
        pooled = PlayerResults()
        for tallies in self.variants.values():
            pooled.add(PlayerResults({"": tallies}))
        return pooled.tallies_of("")


@dataclass(frozen=True)
class ResultsImport:
    """What one file held. `file` is the folder that keeps it, and `notes` say how it was read."""

    file: Path
    levels: int
    starts: int
    variants: list[str]
    refused_words: int
    notes: list[str]
