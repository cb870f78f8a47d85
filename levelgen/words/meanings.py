"""Gathers the meanings of a pack's words."""

from collections.abc import Collection

from levelgen.model.language import Language
from levelgen.model.pack import Meanings
from levelgen.words.word_list import NO_MEANING, WordList, split_senses


def gather_meanings(stored: WordList, language: Language, words: Collection[str]) -> Meanings:
    """A designer's meaning comes before the one that was shipped with the list."""
    senses, has_own = {}, False
    for word in words:
        letters = language.alphabet.capitals(word)  # An adopted word may be unfolded.
        own = stored.meanings.get(word) or stored.meanings.get(letters)
        text = own or stored.shipped_meanings.get(letters)
        if text and text != NO_MEANING:
            senses[word] = split_senses(text)
            has_own |= bool(own)
    return Meanings(senses, stored.credit(f"meanings_{language.code}").strip() if has_own else "")
