"""Draft scores, from how often a headword and its inflections are used."""

import math
from collections import Counter
from functools import cache

import wordfreq

from .lexicon import Lexicon, fits, fold, plural

# The least Zipf frequency for scores 1, 2, 3 and 4.
CUTS = (4.4, 3.2, 2.5, 2.0)
# Words this short are tried on many dials, so they are accepted even if the corpus lacks them.
SHORT = 6


@cache
def _frequencies(language: str) -> dict[str, float]:
    return dict(wordfreq.get_frequency_dict(language, "large"))


def zipf(*spellings: str) -> float:
    """The Zipf frequency of the spellings together; 0 if none is attested."""
    total = math.fsum(_frequencies("es").get(spelling, 0.0) for spelling in spellings)
    return round(math.log10(total) + 9, 2) if total else 0.0


def headword_frequencies(lexicon: Lexicon) -> dict[str, float]:
    """The frequency of each folded headword that might go on a board."""
    owners = Counter(form for forms in lexicon.forms.values() for form in forms)
    result: dict[str, float] = {}
    for word in lexicon.modern:
        if not fits(fold(word)) or (word in owners and word not in lexicon.academic):
            continue
        # A form that two words share says nothing about either.
        own = [f for f in lexicon.forms.get(word, ()) if owners[f] == 1 and f not in lexicon.modern]
        frequency = zipf(word, *own)
        if word in lexicon.verbs:
            # Some form of nearly any verb spells a name or a foreign word.
            frequency = min(frequency, zipf(word) + 0.6)
        elif word in lexicon.names:
            # Names have no plural, so the plural shows the common word's share.
            frequency = min(frequency, zipf(fold(plural(word)).lower(), plural(word)) + 0.7)
        result[fold(word)] = max(frequency, result.get(fold(word), 0.0))
    return result


def draft_scores(lexicon: Lexicon) -> dict[str, int]:
    """The score that each frequent headword's frequency suggests."""
    return {
        word: 1 + sum(frequency < cut for cut in CUTS)
        for word, frequency in headword_frequencies(lexicon).items()
        if frequency >= CUTS[-1]
    }


def bonus_words(lexicon: Lexicon, board: set[str]) -> set[str]:
    """Attested headwords and inflections, and all the short inflections of board words."""
    words = {word for word in lexicon.modern if zipf(word) or len(word) <= SHORT}
    words |= {word for word in lexicon.academic if _used_as_spanish(lexicon, word)}
    for word, forms in lexicon.forms.items():
        if fold(word) in board:
            words |= {form for form in forms if zipf(form) or len(form) <= SHORT}
        elif zipf(word):
            words |= {form for form in forms if _used_as_spanish(lexicon, form)}
    accepted = {fold(word) for word in words}
    # A noun that is spelled like a verb form (respiro) often has no plural in the dictionary.
    for word in (lexicon.modern | lexicon.academic) - lexicon.verbs:
        if fold(word) in board and _used_as_spanish(lexicon, plural(word)):
            accepted.add(fold(plural(word)))
    return set(filter(fits, accepted))


def _used_as_spanish(lexicon: Lexicon, word: str) -> bool:
    """Whether a rare word's showing in the corpus is its own, not a name's or an English word's."""
    spanish, english = (_frequencies(language).get(word, 0.0) for language in ("es", "en"))
    return word not in lexicon.names and spanish > english
