"""The English word list: see README.md."""

from functools import cache
from pathlib import Path

from ..review import NOT_A_WORD, Entry, read_pairs, reviewed, rooted
from . import lexicon
from .morphology import Morphology
from .scores import draft_score
from .wordnet import WordNet

BANNED = -1
BONUS = 0
VERDICTS = Path(__file__).with_name("verdicts.tsv")


def lemmas() -> dict[str, set[str]]:
    """The headword of each inflection."""
    known, morphology = _known_words()
    found = {w: morphology.regular_lemma(w) or morphology.irregular_lemma(w) for w in known}
    return {word: {lemma} for word, lemma in found.items() if lemma}


@cache
def _known_words() -> tuple[dict[str, int], Morphology]:
    known = dict.fromkeys(read_pairs(VERDICTS), lexicon.SIZE_CLASSES[-1])
    known |= lexicon.size_classes(lexicon.OTHER_SPELLINGS) | lexicon.size_classes(lexicon.AMERICAN)
    return known, Morphology(known, WordNet())


def entries() -> dict[str, Entry]:
    verdicts, american = read_pairs(VERDICTS), lexicon.size_classes(lexicon.AMERICAN)
    known, morphology = _known_words()
    words = sorted(word for word in known if len(word) > 2)
    regular = {word: lemma for word in words if (lemma := morphology.regular_lemma(word))}

    counts = lexicon.spoken_counts()
    for form, lemma in regular.items():
        # The cap keeps a rare headword from borrowing a look-alike's count (NEW, NEWS).
        counts[lemma] += min(counts[form], 3 * counts[lemma] + 3)

    candidates = {}
    for word in words:
        is_headword = word in american and word not in regular
        score = draft_score(american[word], counts[word]) if is_headword else BONUS
        candidates[word] = Entry(score, morphology.parent(word))
    found = reviewed("en", candidates)

    # A form shares its headword's ban or removal, unless it has a verdict of its own.
    for word in sorted(words, key=len):
        headword = regular.get(word) or morphology.irregular_lemma(word)
        if headword is None or word in verdicts:
            continue
        if verdicts.get(headword) == NOT_A_WORD:
            del found[word]
        elif headword in found and found[headword].score == BANNED:
            found[word] = found[word]._replace(score=BANNED)
    # Banning by family must never reach across: a slur is no relative of its innocent half.
    for word, (score, parent) in found.items():
        if parent not in found or (score == BANNED) != (found[parent].score == BANNED):
            found[word] = Entry(score, word)
    return rooted(found)
