"""The English word list: see README.md."""

from pathlib import Path

from ..review import NOT_A_WORD, Entry, read_pairs, reviewed, rooted
from . import lexicon
from .morphology import Morphology
from .scores import draft_score
from .wordnet import WordNet

BANNED = -1
BONUS = 0


def entries() -> dict[str, Entry]:
    verdicts = read_pairs(Path(__file__).parent / "verdicts.tsv")
    american = lexicon.size_classes(lexicon.AMERICAN)
    known = dict.fromkeys(verdicts, lexicon.SIZE_CLASSES[-1])
    known |= lexicon.size_classes(lexicon.OTHER_SPELLINGS) | american
    morphology = Morphology(known, WordNet())
    words = sorted(word for word in known if len(word) > 2)
    lemmas = {word: lemma for word in words if (lemma := morphology.regular_lemma(word))}

    counts = lexicon.spoken_counts()
    for form, lemma in lemmas.items():
        # The cap keeps a rare headword from borrowing a look-alike's count (NEW, NEWS).
        counts[lemma] += min(counts[form], 3 * counts[lemma] + 3)

    candidates = {}
    for word in words:
        is_headword = word in american and word not in lemmas
        score = draft_score(american[word], counts[word]) if is_headword else BONUS
        candidates[word] = Entry(score, morphology.parent(word))
    found = reviewed("en", candidates)

    # A form shares its headword's ban or removal, unless it has a verdict of its own.
    for word in sorted(words, key=len):
        headword = lemmas.get(word) or morphology.irregular_lemma(word)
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
