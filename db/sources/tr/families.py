"""Groups headwords under their roots."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from .lexicon import Lexicon
from .morphology import VOWELS, attach

# Suffixes that no longer make new words freely, so they only link words that both exist.
FROM_VERBS = (
    *("", "iM", "i", "iK", "aK", "Gi", "Ki", "GiN", "KiN", "GaN", "KaN", "iNTi", "Ti", "GiÇ", "Ç"),
    *("MaN", "MaZ", "MaCa", "yaCaK", "yaN", "MiŞ", "iR", "aR", "iLi", "aNaK", "iT", "MaLi"),
    *("iNMaK", "iLMaK", "iŞMaK", "iRMaK", "aRMaK", "iTMaK"),
    *("diRMa", "TMa", "iLMa", "iNMa", "iŞMa", "iLiŞ", "iNiŞ"),
)
FROM_NOUNS = (
    *("daŞ", "iNCi", "aR", "ŞaR", "Si", "ciL", "aLMaK", "aRMaK", "aMaK", "daN", "yLa", "Kİ", "da"),
    *("caK", "LaRca", "İ", "Vİ", "EN", "İYET", "İYE", "AT", "KAR", "DAR", "BAZ", "ANE", "HANE"),
    *("NAME", "EVİ", "İK", "İST", "İZM", "LaMa", "LaNMa", "LaŞMa"),
)
VOICING = frozenset(["Voicing"])


def _heirs(word: str, is_verb: bool) -> Iterator[str]:
    stem = word[:-3] if is_verb else word
    if len(stem) >= (2 if is_verb else 3):
        for suffix in FROM_VERBS if is_verb else FROM_NOUNS:
            yield attach(stem, suffix)
            if stem[-1] not in VOWELS:
                yield attach(stem, suffix, VOICING)


def roots(
    lexicon: Lexicon, scores: Mapping[str, int], labelled: Mapping[str, str]
) -> dict[str, str]:
    """Each headword's family. A labelled word takes its derivations with it."""
    bases = defaultdict(set, {word: set(found) for word, found in lexicon.bases.items()})
    for word in lexicon.forms:
        for heir in _heirs(word, word in lexicon.verbs):
            if heir in lexicon.forms:
                bases[heir].add(word)

    def stem_length(word: str) -> int:
        return len(word) - 3 * (word in lexicon.verbs)

    def parent(word: str) -> str:
        if word in labelled:
            return labelled[word]
        # A familiar word is not felt to come from an obscure one.
        familiar = scores.get(word, 0) > 0
        # A base that fits no dial (EV, ANIMSAMAK) has no score.
        likely = [base for base in bases[word] if not familiar or scores.get(base, 1) > 0]
        return max(likely, key=lambda b: (stem_length(b), b in lexicon.verbs, b), default=word)

    def root(word: str) -> str:
        seen = []
        while word not in seen:
            seen.append(word)
            word = parent(word)
        return min(seen[seen.index(word) :], key=lambda member: (len(member), member))

    return {word: root(word) for word in lexicon.forms}
