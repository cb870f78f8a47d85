"""Finds words: those that some letters spell, and those that belong with a word."""

from collections.abc import Callable

from levelgen.model.level import can_spell
from levelgen.model.lexicon import BANNED, Entry, Lexicon

MAX_ENDING = 4  # letters that an inflection may add
MIN_STEM = 4  # a shorter beginning is shared by too many words


def spelled_by(lexicon: Lexicon, letters: str) -> list[Entry]:
    """Longest first."""
    entries = (e for word, e in lexicon.by_word.items() if not word.strip(letters))
    found = (entry for entry in entries if can_spell(entry.word, letters))
    return sorted(found, key=lambda entry: (-len(entry.word), entry.word))


def relatives(lexicon: Lexicon, word: str) -> list[str]:
    """The rest of the word's family. In the shipped lists, that includes its inflections."""
    family = lexicon.family(word)
    return sorted(
        {e.word for e in lexicon.entries if family in (e.family, e.second_family)} - {word}
    )


def look_alikes(lexicon: Lexicon, word: str, was_edited: Callable[[str], bool]) -> list[str]:
    """Unbanned words that could be the word's inflections, where no family says so.

    Either the word has no family, or they are edited words that were given none.
    """
    family, is_alone = lexicon.family(word), not relatives(lexicon, word)
    return sorted(
        other
        for other, entry in lexicon.by_word.items()
        if other[:1] == word[:1]
        and entry.score != BANNED
        and entry.family != family
        and (_could_inflect(word, other) or _could_inflect(other, word))
        and (is_alone or (entry.family == other and was_edited(other)))
    )


def _could_inflect(base: str, form: str) -> bool:
    # The last letter often changes: CARRY, CARRIED; KİTAP, KİTABI.
    stem = base[:-1] if len(base) > MIN_STEM else base
    return 0 <= len(form) - len(base) <= MAX_ENDING and form.startswith(stem)
