"""What the readers have taken from one file so far, and the values that all of them read alike."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

from levelgen.model.language import Language
from levelgen.model.limits import MAX_LEVELS, MAX_WORD_LENGTH, MIN_WORD_LENGTH
from levelgen.results.statistics import Place, PlayerResults, Tally
from levelgen.support.errors import FileError, some_of
from levelgen.words.importing.cells import whole_number

MAX_VARIANTS = 20
MAX_VARIANT_LENGTH = 60
BOARD_ID = re.compile("[0-9a-f]{12}")
# These are the ways in which analytics tools write that there is no value.
_NOTHING = {"", "-", "–", "—", "null", "(null)", "none", "(none)", "(not set)", "n/a", "nan"}
_LEVEL_PREFIX = re.compile(r"(level|lvl|stage|seviye|bölüm|nivel)[ _-]?#?|#", re.IGNORECASE)


class NoResults(FileError):
    """A file that is sound, but has nothing for the pack."""


def is_nothing(text: str) -> bool:
    return text.lower() in _NOTHING


def level_in(text: str) -> int | None:
    """Returns the number in 42, Level 42 or level_042. A warehouse may give it back as 42.0."""
    prefix = _LEVEL_PREFIX.match(text)
    return whole_number(text[prefix.end() :] if prefix else text, 1, MAX_LEVELS)


def required_level(text: str) -> int:
    if (level := level_in(text)) is None:
        raise ValueError(
            f"{text[:40]!r} is not a level. Use the numbers that players see, 1 to {MAX_LEVELS:,}"
        )
    return level


class Intake:
    """`sources` identify the file. One that `keeps_growing` has more in it at each import.

    `other_packs` and `variants` are the names of the workspace's packs that this one is not, and of
    those among them that are its variants. With `named_only`, the file is shared among all packs,
    and this one takes only the rows that name it.
    """

    def __init__(
        self, language: Language, pack: str, other_packs: Collection[str], variants: Collection[str]
    ) -> None:
        self.language, self.pack = language, pack
        self._other_packs, self._variants = other_packs, variants
        self.results = PlayerResults()
        self.notes: list[str] = []
        self.sources: list[str] = []
        self.keeps_growing = self.named_only = False
        self._left_out: dict[str, Counter[str]] = defaultdict(Counter)
        self._parents: dict[int, list[str]] = {}

    def leave_out(self, what: str, value: str, times: int = 1) -> None:
        self._left_out[what][value[:40]] += times

    def is_ours(self, language: str, pack: str, variant: str, times: int = 1) -> bool:
        """An empty language or pack is taken to be ours. A language may have a region: en-US."""
        names = (self.language.code.lower().replace("-", "_"), self.language.name.lower())
        spoken = language.lower().replace("-", "_")
        if not is_nothing(language) and {spoken, spoken.partition("_")[0]}.isdisjoint(names):
            self.leave_out("other languages", language, times)
            return False
        if not is_nothing(pack) and self.pack.lower() not in (pack.lower(), variant.lower()):
            self.leave_out("other packs", pack, times)
            return False
        if self.named_only and is_nothing(pack):
            # A language alone names its main pack.
            return not is_nothing(language) and self.pack == self.language.code
        return True

    def count(self, variant: str, number: int, board: str, tally: Tally) -> None:
        board = "" if is_nothing(board) else board.lower()
        if board and not BOARD_ID.fullmatch(board):
            raise ValueError(f"the board {board[:40]!r} is not 12 digits and letters from a to f")
        is_own = is_nothing(variant) or variant.casefold() == self.pack.casefold()
        name = "" if is_own else self.results.name_of(variant)
        if len(name) > MAX_VARIANT_LENGTH or not name.isprintable():
            raise ValueError(f"a variant's name has at most {MAX_VARIANT_LENGTH} plain characters")
        if name not in self.results.variants and len(self.results.variants) >= MAX_VARIANTS:
            raise ValueError(f"there are more than the limit of {MAX_VARIANTS} variants")
        self.results.count(name, Place(number, board), tally)

    def refuse(self, text: str, attempts: int) -> None:
        word = self.language.alphabet.capitals(text)
        if not self.language.alphabet.can_write(word):
            lengths = f"{MIN_WORD_LENGTH} to {MAX_WORD_LENGTH}"
            self.leave_out(f"words that are not {lengths} letters of the alphabet", text)
        elif attempts:
            self.results.refused[word] += attempts

    def progression(self, path: Sequence[str]) -> dict[str, str]:
        """Returns the level, pack and variant in a GameAnalytics path such as en:level_42."""
        parts = [part for part in path if not is_nothing(part)]
        levels = [part for part in parts if level_in(part)]
        if not levels:
            return {}
        level = max(reversed(levels), key=lambda part: bool(_LEVEL_PREFIX.match(part)))
        found, parents = {"level": level}, []
        for part in parts:
            if part in self._variants:
                found["variant"] = part
            elif part == self.pack or part in self._other_packs:
                found["pack"] = part
            elif parts.index(part) < parts.index(level):
                parents.append(part)
        if found.get("pack", self.pack) == self.pack:
            first = self._parents.setdefault(required_level(level), parents)
            if first != parents:
                both = " and ".join(":".join([*above, level]) for above in (first, parents))
                raise ValueError(f"{both} have one number. Export only this pack's levels")
        return found

    def finish(self) -> None:
        for what, values in self._left_out.items():
            self.notes.append(f"Left out {values.total():,} for {what}: {some_of(list(values))}.")
        tallies = (pair for levels in self.results.variants.values() for pair in levels.items())
        if over := sorted({at.number for at, tally in tallies if tally.finishes > tally.starts}):
            self.notes.append(f"More finishes than starts, so no quits: level {some_of(over)}.")
