"""A language's letters, case pairs and folding. `str.upper` is wrong for this (Turkish i)."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from levelgen.model.limits import MAX_WORD_LENGTH, MIN_WORD_LENGTH, refuse_wrong_length
from levelgen.support.errors import LevelgenError


@dataclass(frozen=True)
class Alphabet:
    upper: str
    lower: str
    fold: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def _capitals(self) -> dict[int, str]:
        pairs = {**dict(zip(self.lower, self.upper, strict=True)), **self.fold}
        return {ord(letter): capital for letter, capital in pairs.items()}

    def capitals(self, text: str) -> str:
        """The text in this alphabet's capitals. Characters outside it stay as they are."""
        # Lower-casing İ without Turkish rules leaves i and a combining dot.
        composed = unicodedata.normalize("NFC", text.strip()).replace("i\u0307", "i")
        return composed.translate(self._capitals)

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
