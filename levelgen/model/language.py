"""How a language is written: its letters, case pairs and folding.

`str.upper` is wrong for this, because of the Turkish i. A language's words are its `Lexicon`.
"""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from levelgen.model.limits import MAX_WORD_LENGTH, MIN_WORD_LENGTH, refuse_wrong_length
from levelgen.support.errors import LevelgenError

# Around a row of cells, these stop a terminal from turning right-to-left letters round again.
KEEP_ORDER, END_KEEP_ORDER = "\u202d", "\u202c"


def is_right_to_left(letters: str) -> bool:
    """Whether these are letters of a script such as Hebrew, whose boards are shown mirrored."""
    return any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in letters)


@dataclass(frozen=True)
class Alphabet:
    """`fold` maps a character, or a few that make one tile (Dutch ij), to capitals."""

    upper: str
    lower: str
    fold: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def _capitals(self) -> dict[int, str]:
        pairs = {**dict(zip(self.lower, self.upper, strict=True)), **self.fold}
        return {ord(letter): capital for letter, capital in pairs.items() if len(letter) == 1}

    @cached_property
    def joins(self) -> dict[str, str]:
        """The folds of several characters as they read in capitals, the longest first."""
        several = sorted((key for key in self.fold if len(key) > 1), key=len, reverse=True)
        return {
            spelling.translate(self._capitals): self.fold[key]
            for key in several
            for spelling in (key.upper(), key.capitalize(), key.lower(), key)
        }

    @cached_property
    def _joinable(self) -> re.Pattern[str]:
        return re.compile("|".join(map(re.escape, self.joins)))

    def capitals(self, text: str) -> str:
        """The text in this alphabet's capitals. Characters outside it stay as they are."""
        # Lower-casing İ without Turkish rules leaves i and a combining dot.
        composed = unicodedata.normalize("NFC", text.strip()).replace("i\u0307", "i")
        capitals = composed.translate(self._capitals)
        if not self.joins:
            return capitals
        return self._joinable.sub(lambda found: self.joins[found[0]], capitals)

    def can_write(self, word: str) -> bool:
        """Whether the word, as it is spelled, could be on a new board."""
        return MIN_WORD_LENGTH <= len(word) <= MAX_WORD_LENGTH and not word.strip(self.upper)

    def letters(self, text: str) -> str:
        """As `capitals`, but a character outside the alphabet is an error."""
        capitals = self.capitals(text)
        for letter in capitals:
            if letter not in self.upper:
                raise LevelgenError(f"{text.strip()!r}: {letter!r} is not in the alphabet.")
        return capitals

    def word(self, text: str) -> str:
        """As `letters`, and of a length that the tool takes."""
        word = self.letters(text)
        refuse_wrong_length(word, text.strip())
        return word


@dataclass(frozen=True)
class Language:
    """`dictionary` is a web address for looking words up."""

    code: str
    name: str
    alphabet: Alphabet
    code_page: str
    keyboard: tuple[str, ...]
    dictionary: str | None = None
