"""Draft scores, from how often a headword and its inflections are used."""

import math
from collections import Counter

from .lexicon import Lexicon
from .zemberek import fits

# The least Zipf frequency for scores 1, 2, 3 and 4.
CUTS = (4.9, 3.5, 2.8, 2.4)
# A regular derivation is understood by all who know its root, however seldom it is written.
DERIVATION_BONUS = 0.3


def headword_frequencies(lexicon: Lexicon) -> dict[str, float]:
    """The Zipf frequency of each headword that fits a dial."""
    owners = Counter(form for forms in lexicon.forms.values() for form in forms)
    result = {}
    for word, forms in lexicon.forms.items():
        if not fits(word):
            continue
        # A form that is also a name, a headword or another word's form says nothing of this one.
        own = (f for f in forms if owners[f] == 1 and f not in lexicon.forms)
        inflected = math.fsum(lexicon.uses.get(f, 0) for f in own if f not in lexicon.names)
        bare = lexicon.uses.get(word, 0)
        if word in lexicon.names or (word in owners and word not in lexicon.bases):
            bare = min(bare, 2 * inflected + 100)
        total = bare + min(inflected, 30 * bare + 200)
        result[word] = round(math.log10(total), 2) if total else 0.0
    return result


def draft_scores(lexicon: Lexicon) -> dict[str, int]:
    """Every headword, with the score its frequency suggests."""
    scores = {}
    for word, frequency in headword_frequencies(lexicon).items():
        if word in lexicon.bases:
            frequency += DERIVATION_BONUS * (frequency < CUTS[1] - DERIVATION_BONUS)
        score = (1 + sum(frequency < cut for cut in CUTS)) % 5
        scores[word] = max(score, 2) if score and word not in lexicon.listed else score
    return scores
